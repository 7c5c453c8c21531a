import { describe, expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import type { LocalChain, LocalWallet } from '../../src/sandbox/local-chain.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { success, type Withdrawal } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';

const TOKENS = 500_000_000n;
const params = { path: { id: 'main:hot-1' } };

async function scene(start: () => Promise<LocalChain>, coin: bigint, settings: object = {}) {
  const chain = await start();
  onTestFinished(() => chain.close());
  const database = await createDatabase('postgres');
  onTestFinished(database.remove);
  const { wallets, config } = await fundedChain(
    chain,
    { wallets: 2, coin, token: TOKENS },
    settings,
  );
  const cold = chain.newAddress();
  config.wallets['hot-1'].cold = cold;
  const { api, stop } = await runGateway({ database: database.setting, chains: { main: config } });
  onTestFinished(stop);
  for (const id of ['main:hot-1', 'main:hot-2']) {
    await eventually(
      () => api.lane(id),
      ({ balances }) => balances.length > 0,
    );
  }
  const operator = api.as('operator');
  const sweep = async (body = {}) =>
    (await success(operator.POST('/v1/lanes/{id}/sweep', { params, body }))).data;
  return { chain, api, operator, cold, wallet: wallets[0] as LocalWallet, sweep };
}

describe.skipIf(!needPostgres('sweeping'))('a sweep', () => {
  test('can be cancelled by an operator, and not by a service', async () => {
    // No transfer fits under this ceiling, so the sweep stays unsigned.
    const { api, sweep } = await scene(startEvm, 10n ** 18n, { maxNetworkFee: '0.000000001' });
    const [first] = await sweep();
    const cancel = (key: string) =>
      api
        .as(key)
        .POST('/v1/withdrawals/{id}/cancel', { params: { path: { id: first?.id ?? '' } } });
    expect((await cancel('service')).response.status).toBe(403);
    expect(await success(cancel('operator'))).toMatchObject({ status: 'CANCELLED' });
  });

  test.for([
    { family: 'evm', start: startEvm, coin: 10n ** 18n },
    { family: 'solana', start: startSolana, coin: 10n ** 10n },
    { family: 'ton', start: startTon, coin: 10n ** 11n },
    { family: 'sui', start: startSui, coin: 10n ** 11n },
  ])('empties a paused and frozen wallet on $family', async ({ start, coin }) => {
    const { chain, api, operator, cold, wallet, sweep } = await scene(start, coin);
    await success(operator.POST('/v1/lanes/{id}/pause', { params }));
    await success(operator.POST('/v1/freezes', { body: { note: 'a key may have leaked' } }));

    const sweeps = await sweep({ note: 'retiring it' });
    expect(sweeps.map(({ kind, asset }) => [kind, asset])).toEqual([
      ['sweep', chain.token],
      ['sweep', chain.coin],
    ]);
    for (const { id } of sweeps) {
      expect(await api.ended(id)).toMatchObject({ outcome: 'paid', lane: 'main:hot-1' });
    }
    expect(await chain.balanceOf(cold, chain.token)).toBe(TOKENS);
    expect(await chain.balanceOf(cold, chain.coin)).toBeGreaterThan((coin * 99n) / 100n);
    expect(await chain.balanceOf(wallet.address, chain.token)).toBe(0n);
    expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
    const [event] = await eventually(
      () => api.events({ type: 'lane.swept' }),
      ({ length }) => length > 0,
    );
    expect(event).toMatchObject({ actor: 'operator', note: 'retiring it' });
  });

  test('pauses its lane, takes only what is asked, and takes nothing twice', async () => {
    const { chain, api, operator, cold, sweep } = await scene(startEvm, 10n ** 18n);
    chain.hold(true);
    const [{ id: first }] = (await sweep({ assets: ['USDC'] })) as [Withdrawal];
    await api.until(first, 'BROADCASTED');
    expect((await sweep({ assets: ['USDC'] })).map(({ id }) => id)).toEqual([first]);
    chain.hold(false);
    await api.ended(first);
    expect(await sweep({ assets: ['USDC'] })).toEqual([]);
    expect(await chain.balanceOf(cold, 'USDC')).toBe(TOKENS);
    expect(await chain.balanceOf(cold, 'ETH')).toBe(0n);
    expect((await api.lane('main:hot-1')).pausedBy).toEqual(['operator']);

    const path = '/v1/lanes/{id}/sweep';
    const unknown = await operator.POST(path, { params, body: { assets: ['DOGE'] } });
    expect(unknown.error).toMatchObject({ status: 400, code: 'unknown_asset' });
    const other = await operator.POST(path, { params: { path: { id: 'main:hot-2' } } });
    expect(other.error).toMatchObject({ status: 409, code: 'no_cold_address' });
    expect((await api.lane('main:hot-2')).status).toBe('ACTIVE');
    expect((await api.as('service').POST(path, { params })).response.status).toBe(403);
  });

  test('saves what is left after someone else has used the key, with no sync first', async () => {
    const { chain, api, cold, wallet, sweep } = await scene(startEvm, 10n ** 18n);
    const elsewhere = chain.newAddress();
    await chain.pay(wallet, { to: elsewhere, symbol: 'USDC', units: 1_000_000n });
    await eventually(() => chain.balanceOf(elsewhere, 'USDC'));

    for (const { id } of await sweep()) expect((await api.ended(id)).outcome).toBe('paid');
    expect(await chain.balanceOf(cold, 'USDC')).toBe(TOKENS - 1_000_000n);
    expect((await api.lane('main:hot-1')).pausedBy).toEqual(['operator', 'reconciliation']);
  });
});
