import { expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { bitgoOn, fireblocksOn } from './custodians.ts';
import { CHAIN, Customer, settingsFor } from './site.ts';

const WINDOW = 3;
const BACKENDS = ['self', 'fireblocks', 'bitgo', 'self'];

test.skipIf(!needPostgres('switching backends'))(
  'a chain moves from self to Fireblocks to BitGo and back, with withdrawals in flight',
  async () => {
    const evm = await startEvm({ blockMs: 60 });
    onTestFinished(() => evm.close());
    const database = await createDatabase('postgres');
    onTestFinished(database.remove);
    const custodians = await Promise.all([fireblocksOn(evm), bitgoOn(evm)]);
    for (const { standIn } of custodians) onTestFinished(() => standIn.close());
    const hot = await evm.newWallet();
    const customer = new Customer(evm);
    for (const { address } of [hot, ...custodians.map(({ wallet }) => wallet)]) {
      await customer.fund(address);
    }

    let gateway: Awaited<ReturnType<typeof runGateway>> | undefined;
    onTestFinished(() => gateway?.stop());
    const wallets = { hot: { signer: { type: 'key', key: hot.key } } };
    const restart = async (backend: string, kept = custodians) => {
      await gateway?.stop();
      const chain = { backend, wallets, window: WINDOW, stuckAfter: '10m' };
      gateway = await runGateway({ ...settingsFor(evm, kept, chain), database: database.setting });
      customer.api = gateway.api;
    };
    const broadcastBy = async (backend: string) =>
      (await customer.withdrawals()).filter(
        (one) => one.backend === backend && one.status === 'BROADCASTED',
      );

    // With no block, each backend fills its window and leaves the rest of the queue to the next.
    evm.hold(true);
    for (const backend of BACKENDS.slice(0, -1)) {
      await restart(backend);
      if (backend === 'self') await customer.join(gateway.api);
      await customer.orderMany(WINDOW + 1);
      await eventually(
        () => broadcastBy(backend),
        ({ length }) => length === WINDOW,
      );
    }
    await expect(restart('self', custodians.slice(0, 1))).rejects.toThrow(
      new RegExp(`Lane ${CHAIN}:bitgo .* has unfinished work`),
    );
    await restart('self');
    evm.hold(false);

    await customer.expectPaid(...customer.orders);
    await customer.expectBooksToMatchChain();
    const paidBy = (await customer.withdrawals()).map(({ backend }) => backend);
    expect(paidBy.sort()).toEqual(BACKENDS.flatMap((one) => Array(WINDOW).fill(one)).sort());
    expect(await evm.nonceOf(hot.address)).toBe(2 * WINDOW);
  },
);
