import { describe, expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { fireblocksOn } from '../app/custodians.ts';
import { settingsFor } from '../app/site.ts';
import { depositsAt, newDepositor, payIn } from '../deposits/scene.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { because, prepareSite } from '../support/site.ts';
import { assetsOf, check, metricsOf } from './reloading.ts';

const STOPPED = because('asset_stopped');

async function signing(local) {
  const coin = 10n ** BigInt(local.config.assets[local.coin].decimals);
  const { config } = await fundedChain(local, { wallets: 1, coin: 10n * coin, token: 0n });
  return { chains: { main: config } };
}

async function atFireblocks(local) {
  const custodian = await fireblocksOn(local);
  onTestFinished(() => custodian.standIn.close());
  await local.fund(custodian.wallet.address, local.coin, 10n ** 19n);
  return settingsFor(local, [custodian]);
}

describe.skipIf(!needPostgres('wrong tokens'))('a token that the chain contradicts', () => {
  test.each([
    { name: 'Solana', start: startSolana, open: signing },
    { name: 'TON', start: startTon, open: signing },
    { name: 'Sui', start: startSui, open: signing, contract: '0x9::no::NO' },
    { name: 'Fireblocks', start: () => startEvm({ blockMs: 60 }), open: atFireblocks },
  ])('stops no payment of the coin on $name', async ({ start, open, contract }) => {
    const local = await start();
    onTestFinished(() => local.close());
    const settings = await open(local);
    const { main } = settings.chains;
    const token = { ...main.assets[local.token], contract: contract ?? local.newAddress() };
    main.assets = { ...main.assets, [local.token]: token };
    const { setting: database, remove } = await createDatabase('postgres');
    onTestFinished(remove);
    const { api, stop } = await runGateway({ database, balances: 'external', ...settings });
    onTestFinished(stop);
    const withdraw = (asset: string) => {
      const order = { requestId: asset, userId: 'alice', chain: 'main', asset, amount: '1' };
      return api.withdraw({ ...order, destination: { address: local.newAddress() } });
    };

    await api.until((await withdraw(local.token)).id, STOPPED);
    const { destination } = await api.until((await withdraw(local.coin)).id, 'FINALIZED');
    expect(await local.balanceOf(destination.address, local.coin)).toBeGreaterThan(0n);
  });

  test('shows on its lane, and pays once the config is mended', async () => {
    const site = await prepareSite();
    const { USDC } = assetsOf(site);
    Object.assign(USDC, { contract: site.evm.newAddress() });
    expect(await check(site)).toMatch(/FAIL chain eth: USDC: there is no token at/);
    const { reload } = await site.start();

    const { id, status, reason } = await site.reach(STOPPED);
    expect([status, reason?.message]).toEqual(['HELD', expect.stringContaining('no token at')]);
    await site.reach('FINALIZED', { asset: 'ETH', amount: '1' });
    await site.lane({ status: 'ACTIVE', health: 'DEGRADED', problem: reason });
    await metricsOf(
      site,
      'sluice_lane_problem{chain="eth",lane="eth:hot-1",code="asset_stopped"} 1',
    );

    Object.assign(USDC, { contract: site.evm.tokenAddress });
    expect(await reload()).toEqual({ refusal: expect.stringContaining('or cancel them') });
    await success(site.steer('cancel', id));
    await reload();
    await site.reach('FINALIZED');
    await site.lane({ health: 'NORMAL', problem: null });
    await site.audit();
  });

  test('is neither paid, booked nor credited in the wrong decimals', async () => {
    const site = await prepareSite({ config: { deposits: { pollInterval: '100ms' } } });
    const { USDC } = assetsOf(site);
    Object.assign(USDC, { decimals: '2' });
    const { reload } = await site.start();
    const deposits = depositsAt(site.api);
    const { id } = await site.reach(STOPPED);
    const to = site.evm.newAddress();
    await success(deposits.register({ chain: 'eth', address: to, userId: 'bob' }));
    const { txHash } = await payIn(site.evm, await newDepositor(site.evm), { to });

    await eventually(
      () => success(site.api.as('viewer').GET('/v1/deposit-watchers')),
      ({ data }) => data.some(({ problem }) => problem?.code === 'wrong_decimals'),
    );
    await site.blocksPass();
    expect(await deposits.list({ txHash })).toEqual([]);
    expect(await site.total('wallet:eth:hot-1', 'USDC')).toBe(0n);

    await success(site.steer('cancel', id));
    Object.assign(USDC, { decimals: '6' });
    await reload();
    expect(await deposits.found(txHash, 'CREDITED')).toMatchObject({ amount: '5' });
  });
});
