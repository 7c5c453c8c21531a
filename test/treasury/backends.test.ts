import { describe, expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { success } from '../support/api.ts';
import { fundedChain } from '../support/funded-chain.ts';
import { createDatabase, runGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';

async function keyReserve(chain: LocalChain) {
  const { address, key } = await chain.newWallet();
  return { address, wallet: { signer: { type: 'key', key } }, chain: {}, providers: undefined };
}

async function vaultReserve(chain: LocalChain) {
  const standIn = await startFireblocks();
  onTestFinished(() => standIn.close());
  const { address, config } = await standIn.createVault(chain);
  return {
    address,
    wallet: { backend: standIn.name, ...config },
    chain: { assets: standIn.chainConfig(chain).assets },
    providers: { [standIn.name]: { type: 'fireblocks', ...standIn.config } },
  };
}

describe.skipIf(!needPostgres('top-ups on each backend'))('a wallet that was never used', () => {
  test.for([
    { name: 'Solana', start: startSolana, coin: 10n ** 11n, open: keyReserve },
    { name: 'TON', start: startTon, coin: 10n ** 11n, open: keyReserve },
    { name: 'Sui', start: startSui, coin: 10n ** 11n, open: keyReserve },
    { name: 'EVM from Fireblocks', start: startEvm, coin: 10n ** 20n, open: vaultReserve },
  ])('is topped up once, and pays, on $name', async ({ start, coin, open }) => {
    const chain: LocalChain = await start();
    onTestFinished(() => chain.close());
    const database = await createDatabase('postgres');
    onTestFinished(database.remove);
    const reserve = await open(chain);
    await chain.fund(reserve.address, chain.coin, coin);
    await chain.fund(reserve.address, chain.token, 10n ** 9n);
    const { config } = await fundedChain(chain, { wallets: 1, coin: 0n, token: 0n }, reserve.chain);
    config.wallets.reserve = { ...reserve.wallet, weight: 0 };
    const both = <Value>(value: Value) => ({ [chain.coin]: value, [chain.token]: value });
    const marks = both({ low: '1', high: '10' });
    const { api, stop } = await runGateway({
      database: database.setting,
      providers: reserve.providers,
      chains: { main: config },
      treasury: { main: { source: 'reserve', dailyCap: both('50'), marks } },
    });
    onTestFinished(stop);

    await api.credit('alice', chain.token, '2');
    const destination = { address: chain.newAddress() };
    const order = { userId: 'alice', chain: 'main', asset: chain.token, amount: '2', destination };
    expect(await api.ended((await api.withdraw(order)).id)).toMatchObject({ lane: 'main:hot-1' });
    await api.drained();

    expect(await chain.balanceOf(destination.address, chain.token)).toBe(2_000_000n);
    expect(await chain.balanceOf(reserve.address, chain.token)).toBe(990_000_000n);
    const params = { query: { kind: 'top_up' } } as const;
    const { data } = await success(api.as('viewer').GET('/v1/withdrawals', { params }));
    expect(data.map(({ outcome }) => outcome)).toEqual(['paid', 'paid']);
    expect(await api.reconcile()).toEqual({ ok: true, findings: [] });
  });
});
