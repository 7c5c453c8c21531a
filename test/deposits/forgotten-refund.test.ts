import { expect, onTestFinished, test } from 'vitest';
import { deriveId, withdrawalId } from '../../src/core/ids.ts';
import { connect } from '../../src/db/connect/index.ts';
import { Database } from '../../src/db/database.ts';
import { migrate } from '../../src/db/migrate.ts';
import { refuseIfRefunded } from '../../src/deposits/actions/forgotten-refund.ts';
import type { Deposit } from '../../src/deposits/rules/deposit.ts';
import { withdrawalRequestId } from '../../src/deposits/rules/refund.ts';
import { recordUnexplained, updateUnexplained } from '../../src/payments/queries/unexplained.ts';
import { recordingLog } from '../support/log.ts';
import { createPostgresDatabase, needPostgres } from '../support/postgres.ts';

const NAMESPACE = 'test';

const depositNamed = (name: string) =>
  ({ id: deriveId(name), chain: 'eth', asset: { symbol: 'USDC' }, amount: 5n }) as Deposit;

test.skipIf(!needPostgres('forgotten refunds'))(
  "a provider's request that shows only its reference holds its own deposit, and no other",
  async () => {
    const { pool, close } = await connect(
      (await createPostgresDatabase()).location,
      recordingLog(),
    );
    onTestFinished(close);
    const database = new Database(pool, false);
    await migrate(database, NAMESPACE);
    await database.query(`insert into lanes (network, address, label, chain, backend, condition, funds)
      values ('evm:1', '0x1', 'eth:vault', 'eth', 'fireblocks', '{}', '{}')`);
    const [refunded, other] = [depositNamed('refunded'), depositNamed('other')];
    const request = { laneId: 1, txId: 'request-1', position: 0, chain: 'eth', foundAt: 0 };
    const unread = { recipient: null, asset: null, amount: null, inFlight: true };
    const secondRefund = withdrawalId(NAMESPACE, 'refund', withdrawalRequestId(refunded.id, 2));
    await recordUnexplained(database, [{ ...request, ...unread, withdrawalId: secondRefund }]);

    const ask = (deposit: Deposit, recipient?: string) =>
      refuseIfRefunded(NAMESPACE, database, deposit, { recipient });
    const refusal = { reason: { code: 'possibly_refunded' } };
    expect(await ask(refunded)).toMatchObject(refusal);
    expect(await ask(refunded, '0x2')).toMatchObject(refusal);
    expect(await ask(other)).toBeNull();

    await updateUnexplained(database, 1, { retracted: [request.txId], ended: [] });
    expect(await ask(refunded)).toBeNull();
  },
);
