import { randomBytes } from 'node:crypto';
import {
  concat,
  encodeDeployData,
  encodeFunctionData,
  getCreate2Address,
  type Hex,
  sha256,
  toHex,
  zeroAddress,
  zeroHash,
} from 'viem';
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts';
import { describe, expect, test } from 'vitest';
import { DEPLOYER } from '../../../src/chains/evm/contracts/deployer.ts';
import { DepositFactory } from '../../../src/chains/evm/contracts/deposit-factory.generated.ts';
import { factoryOf } from '../../../src/chains/evm/contracts/factory.ts';
import { evm } from '../../../src/chains/evm/plugin.ts';
import { depositSalt } from '../../../src/core/ids.ts';
import type { Source } from '../../../src/core/payment.ts';
import { UpgradedToken } from '../../../src/sandbox/evm/index.ts';
import { Driver, type Withdrawal } from '../../conformance/driver.ts';
import { openChain, openSender, signerFor } from '../../conformance/open.ts';
import { ETH, gasUsedBy, startScene, UNITS } from './scene.ts';

const key = generatePrivateKey();
const GUARDIAN = { key, address: privateKeyToAddress(key) };
const { abi } = DepositFactory;

async function startCollecting() {
  const config = { maxNetworkFee: '0.1', collect: { guardian: GUARDIAN.address } };
  const scene = await startScene({ config });
  const { local, driver, wallet } = scene;
  await local.upgradeToken();
  const openCollector = () => driver.chain.selfManaged.openCollector(wallet.address);

  const collecting = {
    ...scene,
    openCollector,
    factory: factoryOf(GUARDIAN.address, wallet.address).address as Hex,
    async newSource(): Promise<Source> {
      const salt = randomBytes(32).toString('hex');
      const [{ address }] = await openCollector().makeAddresses([salt]);
      return { address, salt };
    },
    async funded(symbol: 'ETH' | 'USDC' = 'USDC') {
      const source = await collecting.newSource();
      await local.fund(source.address, symbol, UNITS[symbol]);
      return source;
    },
    collect(source: Source, symbol: 'ETH' | 'USDC' = 'USDC', units = UNITS[symbol], by = driver) {
      const collection = by.pay({ to: by.sender.address, symbol, units });
      collection.payment.source = source;
      return collection;
    },
    async deploy() {
      collecting.collect(await collecting.funded());
      await scene.settle();
    },
    holds: ({ address }: Source, symbol = 'USDC') => local.balanceOf(address, symbol),
  };
  return collecting;
}

const outcomes = (...collections: Withdrawal[]) => collections.map(({ outcome }) => outcome);

describe('collecting', () => {
  test('deploys the factory once, then empties 100 addresses in one slot for under 50,000 gas each', async () => {
    const scene = await startCollecting();
    const { local, driver, wallet } = scene;
    const sources = await Promise.all(Array.from({ length: 100 }, scene.newSource));
    for (const { address } of sources) {
      await local.send(wallet, local.callFor({ to: address, symbol: 'USDC', units: UNITS.USDC }));
    }
    await scene.mine();
    driver.nextNonce = 100;
    expect(await scene.openCollector().obstacle()).toBeNull();

    const collections = sources.map((source) => scene.collect(source));
    await scene.settle();
    expect(driver.slots).toHaveLength(2);
    expect(collections[0].refusals[0].reason.code).toBe('factory_pending');
    expect(new Set(outcomes(...collections))).toEqual(new Set(['paid']));
    expect(new Set(collections.map(({ verdict }) => verdict.transfer.index)).size).toBe(100);
    expect(await local.balanceOf(wallet.address, 'USDC')).toBe(1000n * UNITS.USDC);
    const each = (await gasUsedBy(local, driver.slots[1])) / 100;
    expect(each).toBeLessThan(50_000);
  });

  test('takes exact amounts, coin first, and leaves an address that takes a plain transfer', async () => {
    const scene = await startCollecting();
    const { local, driver, wallet } = scene;
    const source = await scene.funded();
    const payer = await local.newWallet();
    await local.fund(payer.address, 'ETH', ETH);
    for (const left of [4n, 3n]) {
      await local.pay(payer, { to: source.address, symbol: 'ETH', units: UNITS.ETH });
      expect(local.sent.at(-1).gas).toBe(21_000n);
      await scene.mine();
      const both = [scene.collect(source, 'USDC', UNITS.USDC / 5n), scene.collect(source, 'ETH')];
      await scene.settle();
      expect(outcomes(...both)).toEqual(['paid', 'paid']);
      expect(await scene.holds(source)).toBe((left * UNITS.USDC) / 5n);
      expect(await local.call('eth_getCode', source.address, 'latest')).toBe('0x');

      const { txHash, index } = both[1].verdict.transfer;
      const query = { txHash, recipient: wallet.address, asset: both[1].payment.asset };
      expect((await driver.chain.reader.receipt(query)).transfers).toMatchObject([
        { from: source.address, units: UNITS.ETH, index },
      ]);
    }
    expect(await local.balanceOf(wallet.address, 'ETH')).toBe(
      ETH + 2n * UNITS.ETH - driver.networkFees(),
    );
  });

  test('never moves coin that it was not asked for, even if that arrives after signing', async () => {
    const scene = await startCollecting();
    await scene.deploy();
    const sources = [await scene.funded(), await scene.funded('ETH'), await scene.funded()];
    const collectAll = () => [scene.collect(sources[0]), scene.collect(sources[1], 'ETH')];
    const signed = [...collectAll(), scene.collect(sources[2])];
    await scene.driver.store();
    for (const { address } of sources.slice(0, 2)) await scene.local.fund(address, 'ETH', 1n);
    await scene.settle();
    expect(outcomes(...signed)).toEqual(['not_paid', 'not_paid', 'paid']);

    const again = collectAll();
    await scene.settle();
    for (const { slots, refusals } of again) {
      expect(slots).toEqual([]);
      expect(refusals.at(-1)).toMatchObject({
        retry: 'never',
        reason: { code: 'coin_in_the_way' },
      });
    }
    expect(await scene.holds(sources[0])).toBe(UNITS.USDC);
    expect(await scene.holds(sources[0], 'ETH')).toBe(1n);
    expect(await scene.holds(sources[1], 'ETH')).toBe(UNITS.ETH + 1n);
  });

  test('copes with tokens that return nothing or false, take a fee, block an account or re-enter', async () => {
    const scene = await startCollecting();
    const { local, driver, wallet } = scene;
    await scene.deploy();
    /** The token changes between signing and landing, beside a collection of the coin. */
    const meet = async (change: (source: Source) => Promise<unknown>) => {
      await local.setTokenHabit('honest');
      const source = await scene.funded();
      const [token, coin] = [
        scene.collect(source),
        scene.collect(await scene.funded('ETH'), 'ETH'),
      ];
      expect(await driver.store()).toHaveLength(1);
      await change(source);
      await scene.settle();
      expect(coin.outcome).toBe('paid');
      return { left: await scene.holds(source), ...token.verdict };
    };
    const collected = { kind: 'delivered', left: 0n };
    const failed = { kind: 'unpaid', cause: 'failed', left: UNITS.USDC };
    expect(await meet(() => local.setTokenHabit('returns-nothing'))).toMatchObject(collected);
    expect(await meet(() => local.setTokenHabit('returns-false'))).toMatchObject(failed);
    expect(await meet(() => local.setTokenHabit('takes-fee'))).toMatchObject({
      ...collected,
      withheld: UNITS.USDC / 50n,
    });
    expect(await meet(({ address }) => local.bar(address))).toMatchObject(failed);

    const other = await scene.funded();
    const item = { token: local.tokenAddress, salt: `0x${other.salt}`, units: 1n, gas: 99_999n };
    for (const data of [
      encodeFunctionData({ abi, functionName: 'collect', args: [[item]] }),
      encodeFunctionData({ abi, functionName: 'collectOne', args: [item.token, item.salt, 1n] }),
    ]) {
      const hook = await local.newCaller({ to: scene.factory, data });
      const setHook = encodeFunctionData({
        ...UpgradedToken,
        functionName: 'setHook',
        args: [hook],
      });
      await local.node.transact({ to: local.tokenAddress, data: setHook });
      expect(await meet(async () => {})).toMatchObject(collected);
      expect(await scene.callsBy(hook)).toEqual({ calls: 1n, successes: 0n });
    }
    expect(await scene.holds(other)).toBe(UNITS.USDC);
    expect(await meet(() => local.bar(wallet.address))).toMatchObject(failed);
  });

  test('refuses an address that is not its own or holds too little, and reports what it forgot', async () => {
    const scene = await startCollecting();
    const { driver, local, wallet } = scene;
    await scene.deploy();
    const source = await scene.funded();
    const foreign = scene.collect({ ...source, address: local.newAddress() });
    const short = scene.collect(await scene.newSource());
    const nonce = driver.nextNonce;
    scene.collect(source);
    await scene.settle();
    expect([foreign, short].map(({ refusals }) => refusals[0])).toMatchObject([
      { retry: 'never', reason: { code: 'address_mismatch' } },
      { retry: 'never', reason: { code: 'not_collectable' } },
    ]);

    driver.slots.pop();
    driver.nextNonce = nonce;
    expect(await driver.history()).toMatchObject([
      { transfers: [{ from: source.address, to: wallet.address, units: UNITS.USDC }] },
    ]);
  });
});

describe('the factory', () => {
  test('is refused where it cannot be deployed or other code is in its place', async () => {
    const scene = await startCollecting();
    const { node, driver } = scene;
    const deployer = await scene.local.call('eth_getCode', DEPLOYER, 'latest');
    await node.cheat('anvil_setCode', DEPLOYER, '0x');
    await scene.mine();
    expect(await scene.openCollector().obstacle()).toHaveProperty('code', 'factory_unavailable');

    await node.cheat('anvil_setCode', DEPLOYER, deployer);
    await node.cheat('anvil_setCode', scene.factory, UpgradedToken.code);
    const collection = scene.collect(await scene.funded());
    await scene.turns(3);
    expect(collection.refusals.at(-1).reason.code).toBe('factory_unavailable');
    expect(driver.slots).toEqual([]);
  });

  test('obeys only its collector, and only its guardian names another', async () => {
    const scene = await startCollecting();
    const { local, wallet, factory } = scene;
    await scene.deploy();
    const source = await scene.funded();
    const next = await local.newWallet();
    for (const { address } of [next, GUARDIAN]) await local.fund(address, 'ETH', ETH);
    const args = [next.address as Hex] as const;
    const naming = {
      to: factory,
      data: encodeFunctionData({ abi, functionName: 'nameCollector', args }),
    };
    const item = { token: zeroAddress, salt: `0x${source.salt}`, units: 0n, gas: 99_999n } as const;
    const taking = {
      to: factory,
      data: encodeFunctionData({ abi, functionName: 'collect', args: [[item]] }),
    };
    const callAs = (from: string, call: object) =>
      local.call('eth_call', { from, ...call }, 'latest');
    await expect(callAs(wallet.address, naming)).rejects.toThrow('not the guardian');
    await expect(callAs(GUARDIAN.address, taking)).rejects.toThrow('not the collector');

    const collect = { guardian: GUARDIAN.address, firstCollector: wallet.address };
    const successor = await Driver.start(async () => {
      const chain = await openChain(
        evm,
        { ...local.config, pollInterval: '1ms', collect },
        scene.runtime,
      );
      return { chain, sender: openSender(evm, chain, await signerFor(chain, next.key)) };
    });
    const collector = successor.chain.selfManaged.openCollector(next.address);
    expect(await collector.makeAddresses([source.salt])).toMatchObject([
      { address: source.address },
    ]);
    expect(await collector.obstacle()).toHaveProperty('code', 'not_collector');

    await local.send(GUARDIAN, naming);
    await scene.mine();
    const late = scene.collect(source);
    await scene.turns(1);
    expect(late.refusals.at(-1)).toMatchObject({
      retry: 'wait',
      reason: { code: 'not_collector' },
    });
    const collection = scene.collect(source, 'USDC', UNITS.USDC, successor);
    await successor.until(
      () => collection.outcome === 'paid',
      () => successor.step().then(() => scene.mine()),
    );
    expect(await local.balanceOf(next.address, 'USDC')).toBe(UNITS.USDC);
  });

  // By the manual's steps, with nothing of Sluice's but the factory's bytecode.
  test('can be deployed and collected from without Sluice, or its hot key', async () => {
    const { local, wallet, mine, openCollector } = await startCollecting();
    const [{ address }] = await openCollector().makeAddresses([depositSalt('prod', 'alice')]);
    for (const symbol of ['ETH', 'USDC'] as const) await local.fund(address, symbol, UNITS[symbol]);
    const rescuer = await local.newWallet();
    for (const one of [rescuer, GUARDIAN]) await local.fund(one.address, 'ETH', ETH);
    const send = (from: typeof rescuer, to: string, data: Hex) =>
      local.send(from, { to, data, gas: 2_000_000n }).then(() => mine());

    const args = [GUARDIAN.address, wallet.address as Hex] as const;
    const bytecode = encodeDeployData({ abi, bytecode: DepositFactory.initCode, args });
    const factory = getCreate2Address({ from: DEPLOYER, salt: zeroHash, bytecode });
    await send(rescuer, DEPLOYER, concat([zeroHash, bytecode]));
    const naming = { abi, functionName: 'nameCollector', args: [rescuer.address as Hex] } as const;
    await send(GUARDIAN, factory, encodeFunctionData(naming));
    const salt = sha256(toHex('["prod","deposit-address","alice",0]'));
    for (const [token, units] of [
      [zeroAddress, UNITS.ETH],
      [local.tokenAddress, UNITS.USDC],
    ] as const) {
      const items = [{ token, salt, units, gas: 200_000n }];
      await send(
        rescuer,
        factory,
        encodeFunctionData({ abi, functionName: 'collect', args: [items] }),
      );
    }
    expect(await local.balanceOf(address, 'ETH')).toBe(0n);
    expect(await local.balanceOf(rescuer.address, 'USDC')).toBe(UNITS.USDC);
  });

  test('needs a guardian whose address passes its checksum', async () => {
    const collect = { guardian: '0x833589fcD6eDb6E08f4c7C32D4f71b54bdA02913' };
    const config = { chainId: '1', rpc: 'http://127.0.0.1:1', assets: { ETH: { decimals: 18 } } };
    await expect(openChain(evm, { ...config, collect })).rejects.toThrow(/guardian.*checksum/);
  });
});
