import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createEmbeddedFolder } from '../../test/support/embedded.ts';
import { recordingLog } from '../../test/support/log.ts';
import { createPostgresDatabase, needPostgres } from '../../test/support/postgres.ts';
import { holdWithdrawal } from '../../test/support/withdrawals.ts';
import { storeIncoming, takeIncoming } from '../deposits/queries/incoming.ts';
import { applyChanges, insertWithdrawals } from '../payments/queries/changes.ts';
import { findWithdrawal } from '../payments/queries/withdrawals.ts';
import { defer } from '../payments/rules/withdrawal.ts';
import { connect } from './connect/index.ts';
import { Database } from './database.ts';
import { migrate } from './migrate.ts';
import { storableJson, storableText } from './storable.ts';

test('JSON loses what text loses, and nothing else', () => {
  const unit = fc.constantFrom('\0', '\ud83d', '\ude00', '\\', 'u0000', 'ud83d', '\x01', '"', 'é');
  const agrees = fc.property(fc.string({ unit }), (text) => {
    expect(JSON.parse(storableJson({ text }))).toEqual({ text: storableText(text) });
  });
  fc.assert(agrees, { seed: 3, numRuns: 1000 });
});

test("a backend's message or a sender's memo cannot fail a commit", async () => {
  const shared = needPostgres('storing odd text');
  const { location, remove } = await (shared ? createPostgresDatabase() : createEmbeddedFolder());
  const { pool, close } = await connect(location, recordingLog());
  onTestFinished(() => close().then(remove));
  const database = new Database(pool, !shared);
  await migrate(database, 'test');
  const [odd, kept] = ['a\0b 😀 \ud83d', 'a\uFFFDb 😀 \uFFFD'];

  const held = holdWithdrawal({ fundedBy: 'external' });
  await insertWithdrawals(database, [held], 0);
  const reason = { code: 'refused', message: odd };
  const waiting = defer(held.withdrawal, { status: 'FAILED_RETRYABLE', reason, dueAt: 0 }, 0);
  await applyChanges(database, [waiting], 0);
  expect((await findWithdrawal(database, held.withdrawal.id))?.reason?.message).toBe(kept);

  const transfer = { chain: 'c', txHash: 'h', index: 0, from: 'a', to: 'b', contract: null };
  await storeIncoming(database, 'custodian', [{ ...transfer, units: 1n, memo: odd }], 0);
  const turn = { now: 1, firstMs: 1, maxMs: 1, limit: 1 };
  expect(await takeIncoming(database, 'c', turn)).toMatchObject([{ memo: kept }]);
});
