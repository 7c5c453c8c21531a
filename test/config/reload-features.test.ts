import { describe, expect, onTestFinished, test } from 'vitest';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { fireblocksOn } from '../app/custodians.ts';
import { depositsAt, newDepositor, payIn } from '../deposits/scene.ts';
import { newSecret, startReceiver } from '../events/receiver.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { needPostgres } from '../support/postgres.ts';
import { prepareSite } from '../support/site.ts';
import { assetsOf, eventsOf } from './reloading.ts';

describe.skipIf(!needPostgres('reloads'))('a reload brings in', () => {
  test('a receiver, its next secret, marks, a chain and another backend', async () => {
    const site = await prepareSite({ config: { balances: 'external' } });
    const gateway = await site.start();
    const reload = async () => expect(await gateway.reload()).toHaveProperty('digest');
    const receiver = await startReceiver();
    const hears = (id: string) =>
      eventually(() =>
        receiver.taken.some(({ data }) => data.id === id && data.outcome === 'paid'),
      );
    for (const secret of [receiver.secret, newSecret()]) {
      site.config.webhooks = [{ name: 'app', url: receiver.url, secret }];
      await reload();
      receiver.secret = secret;
      await hears((await site.withdraw()).id);
    }

    site.config.treasury = { eth: { marks: { USDC: { low: '5000' } } } };
    await reload();
    await eventually(async () => (await eventsOf(site, 'balance.low')).length);

    const solana = await startSolana();
    onTestFinished(() => solana.close());
    const { config } = await fundedChain(solana, { wallets: 1, coin: 10n ** 10n, token: 0n });
    site.config.chains = { eth: site.chain, solana: config };
    await reload();
    const order = site.order({ asset: 'SOL', amount: '1', to: solana.newAddress() });
    await hears((await site.api.withdraw({ ...order, chain: 'solana' })).id);
    expect(await solana.balanceOf(order.destination.address, 'SOL')).toBe(10n ** 9n);

    const { name, standIn, wallet, withRefs } = await fireblocksOn(site.evm);
    onTestFinished(() => standIn.close());
    await site.evm.fund(wallet.address, 'ETH', 10n ** 19n);
    site.evm.hold(true);
    const earlier = await site.reach('BROADCASTED');
    site.config.providers = { [name]: standIn.config };
    Object.assign(site.chain, { assets: withRefs(site.chain).assets, backend: name });
    site.chain.wallets.vault = wallet.config;
    await reload();
    site.evm.hold(false);
    expect(await site.reach('FINALIZED', { asset: 'ETH', amount: '1' })).toMatchObject({
      backend: name,
    });
    expect(await site.api.until(earlier.id, 'FINALIZED')).toMatchObject({ backend: 'self' });
    expect(site.sentFor(earlier)).toHaveLength(1);
  });

  test('deposits, collection and batches, which the next ones do not disturb', async () => {
    const site = await prepareSite();
    const gateway = await site.start();
    const reload = async () => expect(await gateway.reload()).toHaveProperty('digest');
    const { evm, api } = site;
    await evm.upgradeToken();
    site.config.deposits = { pollInterval: '100ms' };
    Object.assign(site.chain, {
      collect: { wallet: 'hot-1', guardian: evm.newAddress() },
      batch: { size: 10 },
    });
    Object.assign(assetsOf(site).USDC, { collectAbove: '1' });
    await reload();

    const body = { chain: 'eth', userId: 'bob' };
    const { address: to } = await success(api.as('ledger').POST('/v1/deposit-addresses', { body }));
    const depositor = await newDepositor(evm);
    const hashes: string[] = [];
    const withdrawals = [];
    for (const fee of ['2', '3', '4']) {
      hashes.push((await payIn(evm, depositor, { to })).txHash);
      withdrawals.push(...(await site.withdrawMany(3)));
      Object.assign(assetsOf(site).USDC, { fee });
      await reload();
    }

    for (const txHash of hashes) await depositsAt(api).found(txHash, 'CREDITED');
    await eventually(async () => (await evm.balanceOf(to, 'USDC')) === 0n);
    await api.drained();
    // Payments go singly until the contract and its allowance are final.
    await eventually(async () => {
      const three = await site.withdrawMany(3, { amount: '1' });
      const paid = await Promise.all(three.map(({ id }) => api.until(id, 'FINALIZED')));
      return new Set(paid.map(({ txHash }) => txHash)).size === 1;
    });
    for (const one of withdrawals) expect(await site.received(one)).toBe(10_000_000n);
    expect(await api.balance('bob', 'USDC')).toMatchObject({ available: '15' });
    await eventually(
      () => api.reconcile(),
      ({ ok }) => ok,
    );
  });
});
