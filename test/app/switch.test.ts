import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { evm as family } from '../../src/chains/evm/plugin.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { openChain } from '../conformance/open.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { bitgoOn, fireblocksOn } from './custodians.ts';
import { CHAIN, openSite, settingsFor } from './site.ts';

const WINDOW = 3;

const evm = await startEvm({ blockMs: 60 });
const custodians = await Promise.all([fireblocksOn(evm), bitgoOn(evm)]);
const [fireblocks] = custodians;
afterAll(async () => {
  await Promise.all(custodians.map(({ standIn }) => standIn.close()));
  await evm.close();
});

describe.skipIf(!needPostgres('switching backends'))('switching', { timeout: 300_000 }, () => {
  test('a chain moves from self to Fireblocks to BitGo and back, with withdrawals in flight', async () => {
    const hot = await evm.newWallet();
    const wallets = { hot: { signer: { type: 'key', key: hot.key } } };
    const settings = (backend: string, kept = custodians) =>
      settingsFor(evm, kept, { backend, wallets, window: WINDOW, stuckAfter: '10m' });
    const addresses = [hot, ...custodians.map(({ wallet }) => wallet)].map((one) => one.address);
    const { customer, restart, close } = await openSite(evm, settings('self'), addresses);
    onTestFinished(close);

    async function fillWindowOf(backend: string) {
      await customer.orderMany(WINDOW + 1);
      const inFlight = (one) => one.backend === backend && one.status === 'BROADCASTED';
      await eventually(
        () => customer.withdrawals(),
        (all) => all.filter(inFlight).length === WINDOW,
      );
    }

    // With no block, each backend fills its window and leaves the rest of the queue to the next.
    evm.hold(true);
    await fillWindowOf('self');
    await restart(settings('fireblocks'));
    await fillWindowOf('fireblocks');
    await restart(settings('bitgo'));
    await fillWindowOf('bitgo');
    await expect(restart(settings('self', [fireblocks]))).rejects.toThrow(
      new RegExp(`Lane ${CHAIN}:bitgo .* has unfinished work`),
    );
    await restart(settings('self'));
    evm.hold(false);

    await customer.expectPaid(...customer.orders);
    await customer.expectBooksToMatchChain();
    const paidBy = (await customer.withdrawals()).map(({ backend }) => backend);
    const shares = ['bitgo', 'fireblocks', 'self', 'self'].flatMap((one) =>
      Array(WINDOW).fill(one),
    );
    expect(paidBy.sort()).toEqual(shares);
    expect(await evm.nonceOf(hot.address)).toBe(2 * WINDOW);
  });

  test("one vault moves from Fireblocks' nonces to raw signing and back", async () => {
    const { selfManaged } = await openChain(family, evm.config);
    const vault = await fireblocks.standIn.createVault(evm, selfManaged);
    const settings = (wallet: object) =>
      settingsFor(evm, [fireblocks], { wallets: { fireblocks: wallet } });
    const { customer, restart, close } = await openSite(evm, settings(vault.config), [
      vault.address,
    ]);
    onTestFinished(close);

    await customer.expectPaid(...(await customer.orderMany(2)));
    for (const wallet of [{ signer: vault.signer }, vault.config]) {
      await restart(settings(wallet));
      await customer.expectPaid(...(await customer.orderMany(2)));
    }
    await customer.expectBooksToMatchChain();
    expect(await evm.nonceOf(vault.address)).toBe(6);
  });
});
