import { describe, expect, test } from 'vitest';
import { sui } from '../../../src/chains/sui/plugin.ts';
import type { ChainReader } from '../../../src/core/chain.ts';
import { openChain } from '../../conformance/open.ts';
import { ONE_SUI, setUp } from './scene.ts';

describe('endpoints', () => {
  test('must be on the configured network, with the configured assets', async () => {
    const { local } = await setUp();
    const check = async (change: object) =>
      (await openChain(sui, { ...local.config, ...change })).reader?.check();
    const withToken = (decimals: string, contract: string) => ({
      assets: { SUI: { decimals: '9' }, USDC: { decimals, contract } },
    });
    await expect(check({ network: 'mainnet' })).rejects.toThrow(/not on the Sui network/);
    await expect(check(withToken('9', local.typeOf('USDC')))).rejects.toThrow(/has 6 decimals/);
    await expect(check(withToken('6', '0x9::no::NO'))).rejects.toThrow(/no such coin/);
  });

  test('get the credentials in their URL, which no error repeats', async () => {
    const { local } = await setUp();
    const rpc = `${local.endpoints[0]?.url.replace('//', '//me:hunter2@')}/key-1?token=key-2`;
    const { reader } = await openChain(sui, { ...local.config, rpc });
    const seen: unknown[] = [];
    local.faults.choose = (_, { path, headers }) => {
      seen.push([path, headers.authorization]);
      return { kind: 'lose-request' };
    };
    const error = await reader?.check().catch((thrown: Error) => thrown);
    const path = '/key-1/sui.rpc.v2.LedgerService/GetServiceInfo?token=key-2';
    // A read that is lost is made once more.
    expect(seen).toEqual(Array(2).fill([path, `Basic ${btoa('me:hunter2')}`]));
    expect(error).toMatchObject({ code: 'endpoint_unavailable' });
    expect(error?.stack).not.toMatch(/hunter2|key-\d/);
  });

  test('that ask for a pause get one, while another carries on', async () => {
    const { local, driver, pay, expectPaidOnce } = await setUp({ endpoints: 2 });
    let calls = 0;
    local.faults.choose = () => {
      calls += 1;
      return { kind: 'refuse', status: 429, retryAfterSeconds: 300 };
    };
    await expectPaidOnce(pay());
    const before = calls;
    await expectPaidOnce(pay('USDC'));
    expect(calls).toBe(before);
    expect(driver.chain.reader?.endpoints()).toMatchObject([{ healthy: false }, { healthy: true }]);
  });

  test('that have stopped are passed over', async () => {
    const { pay, freeze, expectPaidOnce } = await setUp({ endpoints: 2 });
    freeze();
    await expectPaidOnce(pay(), pay('USDC'));
  });
});

describe('reconciliation', () => {
  test('a final balance is the balance at its height, while money keeps arriving', async () => {
    const { local, ledger, wallet, driver } = await setUp();
    const type = local.typeOf('SUI');
    let arrivals = 2;
    local.faults.choose = (_, { path }) => {
      if (path.includes('GetBalance') && arrivals-- > 0) void local.fund(wallet.address, 'SUI', 1n);
      return undefined;
    };
    const { units, height } = await driver.sender.balances('final');
    expect(units.get('SUI')).toBe(100n * ONE_SUI + 2n);
    expect(ledger.state.coins(wallet.address, type, height ?? 0)).toHaveLength(3);

    arrivals = Infinity;
    expect(await driver.sender.balances('final')).toMatchObject({ height: null });
  });

  test('history reads past many pages of deposits, and reports each payment once', async () => {
    const { local, ledger, wallet, driver } = await setUp();
    await driver.history();
    const paid: string[] = [];
    for (let round = 0; round < 2; round += 1) {
      for (let count = 0; count < 260; count += 1)
        ledger.mint(wallet.address, local.typeOf('USDC'), [1n]);
      paid.push(await local.pay(wallet, { to: local.newAddress(), symbol: 'SUI', units: 7n }));
    }
    expect((await driver.history()).map(({ id }) => id)).toEqual(paid);
    expect(await driver.history()).toEqual([]);
  });

  test('history does not skip what has been pruned', async () => {
    const { local, ledger, wallet, driver } = await setUp();
    await driver.history();
    await local.pay(wallet, { to: local.newAddress(), symbol: 'SUI', units: 7n });
    local.endEpoch();
    ledger.prunedBelow = ledger.height;
    await expect(driver.history()).rejects.toMatchObject({ code: 'history_unavailable' });
  });
});

test('a receipt counts only that asset, from that source, and asks every endpoint', async () => {
  const { local, wallet, driver, freeze, coins } = await setUp({ endpoints: 2 });
  const reader = driver.chain.reader as ChainReader;
  const { coin, assets } = driver.chain.settings;
  const recipient = local.newAddress();
  freeze();
  const txHash = await local.pay(wallet, { to: recipient, symbol: 'USDC', units: 9n });
  const query = { txHash, recipient, asset: assets.get('USDC') ?? coin };

  expect(await reader.receipt(query)).toMatchObject({
    state: 'final',
    feePayer: wallet.address,
    networkFee: 100n * ONE_SUI - (await local.balanceOf(wallet.address, 'SUI')),
    transfers: [{ from: wallet.address, units: 9n }],
  });
  expect(await reader.receipt({ ...query, asset: coin })).toMatchObject({ transfers: [] });
  const source = local.newAddress();
  expect(await reader.receipt({ ...query, source })).toMatchObject({ transfers: [] });
  expect(await reader.receipt({ ...query, txHash: '0x12' })).toEqual({ state: 'unseen' });
  expect(await reader.isContract(recipient)).toBe(false);
  expect(await reader.isContract(coins('SUI')[0]?.id ?? '')).toBe(true);
});
