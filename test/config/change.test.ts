import { describe, expect, test } from 'vitest';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { because, openSite, prepareSite, RICH, refusal, type Site } from '../support/site.ts';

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
  expect((await site.api.reconcile()).findings).toMatchObject([{ code: 'wallet_removed' }]);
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

describe.skipIf(!needPostgres('two configs side by side'))('beside an older config', () => {
  const otherToken = ({ chain }: Site, change: object) => {
    const { ETH, USDC } = chain.assets as Record<string, object>;
    return { assets: { ETH, USDC: { ...USDC, ...change } } };
  };

  test.each([
    ['network', () => ({ chainId: '5' })],
    ['number of decimals', (site: Site) => otherToken(site, { decimals: '4' })],
    ['contract', (site: Site) => otherToken(site, { contract: site.evm.newAddress() })],
  ])('a request that was accepted with another %s is left alone', async (_, difference) => {
    const site = await prepareSite();
    site.config.chains = { eth: { ...site.chain, ...difference(site) } };
    await site.start({ only: 'api' });
    const older = site.api;
    site.config.chains = { eth: site.chain };
    await site.start();

    const { id } = await older.withdraw(site.order());
    await site.reach('FINALIZED');
    expect(await site.api.withdrawal(id)).toMatchObject({
      status: 'HELD',
      reason: { code: 'config_mismatch' },
    });
    expect(site.evm.sent).toHaveLength(1);
    await success(site.steer('cancel', id));
  });

  test('a lane whose chain was renamed is not taken under the old name', async () => {
    const site = await openSite({ config: { lease: '1s' } });
    await site.ready();
    const older = site.api;
    site.config.chains = { main: site.chain };
    await site.start();
    await site.stop();

    const { id } = await older.withdraw(site.order());
    const target = site.evm.node.head + 40;
    await eventually(() => site.evm.node.head >= target);
    expect(await older.withdrawal(id)).toMatchObject({ status: 'HELD', attempts: [] });
  });
});
