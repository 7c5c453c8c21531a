import { expect, test } from 'vitest';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { because, openSite, RICH, refusal } from './site.ts';

test('a config that would orphan unfinished work is refused, and loses nothing', async () => {
  const site = await openSite({ wallets: [RICH, { ETH: '1' }] });
  site.evm.hold(true);
  await site.reach('BROADCASTED');
  await site.stop();

  const { chain, config } = site;
  const { 'hot-1': busy, ...idle } = chain.wallets;
  const { USDC, ETH } = chain.assets as Record<string, object>;
  const newKey = { signer: { type: 'key', key: (await site.evm.newWallet()).key } };
  const changes: [object, RegExp][] = [
    [{ wallets: idle }, /Lane eth:hot-1 .* has unfinished work/],
    [{ wallets: { ...idle, 'hot-1': newKey } }, /Lane eth:hot-1 .* has unfinished work/],
    [{ assets: { ETH } }, /unfinished withdrawals of USDC on eth/],
    [{ assets: { ETH, USDC: { ...USDC, decimals: '8' } } }, /unfinished withdrawals of USDC/],
    [{ assets: { ETH, USDC: { ...USDC, contract: site.evm.newAddress() } } }, /of USDC/],
    [{ chainId: '5' }, /unfinished withdrawals of USDC/],
  ];
  for (const [change, complaint] of changes) {
    config.chains = { eth: { ...chain, ...change } };
    await expect(site.start()).rejects.toThrow(complaint);
  }
  config.chains = { renamed: chain };
  await expect(site.start()).rejects.toThrow(/unfinished withdrawals/);
  Object.assign(config, { chains: { eth: chain }, namespace: 'other' });
  await expect(site.start()).rejects.toThrow(/namespace is "test"/);

  config.namespace = 'test';
  chain.wallets = { ...idle, 'hot-1': { ...busy, weight: 0 } };
  await site.start();
  site.evm.hold(false);
  await site.expectAllPaid(1);
});

test('a drained wallet takes no work and can be removed, and a renamed one keeps its lane', async () => {
  const site = await openSite({ wallets: [RICH, RICH] });
  const { 'hot-1': kept = {}, 'hot-2': leaving } = site.chain.wallets;
  await site.stop();
  site.chain.wallets = { 'hot-1': kept, 'hot-2': { ...leaving, weight: 0 } };
  await site.start();
  await site.withdrawMany(3);
  expect((await site.expectAllPaid(3)).map(({ lane }) => lane)).toEqual(Array(3).fill('eth:hot-1'));

  site.evm.hold(true);
  const { id } = await site.reach('BROADCASTED');
  await site.stop();
  site.chain.wallets = { main: kept };
  await site.start();
  site.evm.hold(false);
  expect(await site.api.until(id, 'FINALIZED')).toMatchObject({ lane: 'eth:main' });
  expect(await site.api.lane('eth:main')).toMatchObject({ nextReservedNonce: 4 });
  expect(await site.api.reconcile()).toEqual({ ok: true, findings: [] });
});

test('a renamed chain keeps its recovery, its unexplained payments and its freezes', async () => {
  const site = await openSite();
  const { evm } = site;
  const to = evm.newAddress();
  await site.ready();
  await success(site.api.as('operator').POST('/v1/freezes', { body: { chain: 'eth', note: 'x' } }));
  await site.stop();
  await evm.pay(site.wallet, { to, symbol: 'USDC', units: 10_000_000n });
  await eventually(() => evm.nonceOf(site.wallet.address));
  await site.start();
  await site.lane({ pausedBy: ['reconciliation'] });
  await site.stop();

  site.config.chains = { main: site.chain };
  await site.start();
  const create = (order = {}) =>
    site.api
      .as('service')
      .POST('/v1/withdrawals', { body: { ...site.order(order), chain: 'main' } });
  expect(await refusal(create())).toBe('503 in_recovery');
  const sync = { params: { path: { id: 'main:hot-1' } }, body: { expectedNonce: 1 } };
  await eventually(
    () => site.api.as('operator').POST('/v1/lanes/{id}/sync', sync),
    ({ data }) => data,
  );
  await site.api.until((await success(create({ to }))).id, because('possibly_paid'));
  await site.api.until((await success(create())).id, because('frozen'));
});

test.skipIf(!needPostgres('a rolling change of config'))(
  'a process with the older config stops using a wallet that a newer one removed',
  async () => {
    const site = await openSite({ wallets: [{ ETH: '1' }, RICH] });
    await site.ready();
    const stopOlder = site.stop;
    delete site.chain.wallets['hot-2'];
    await site.start();

    const { id } = await site.reach(({ status }) => status !== 'HELD');
    await stopOlder();
    await site.fund('USDC', '10');
    expect(await site.api.until(id, 'FINALIZED')).toMatchObject({ lane: 'eth:hot-1' });
  },
);
