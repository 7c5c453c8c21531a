import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Transaction } from '@mysten/sui/transactions';
import { describe, expect, test } from 'vitest';
import { planOf } from '../../../src/chains/sui/slot-data.ts';
import { build } from '../../../src/chains/sui/transaction.ts';
import { verify } from '../../../src/chains/sui/verify.ts';
import { sum } from '../../../src/core/amount.ts';
import { depositSalt } from '../../../src/core/ids.ts';
import { ONE_SUI, SEED, setUp } from './scene.ts';

async function withAddresses() {
  const scene = await setUp();
  const { local, ledger, wallet, driver } = scene;
  const collector = driver.chain.selfManaged.openCollector(wallet.address, SEED);
  return {
    ...scene,
    /** A user's deposit address that holds these coins, and this much in its address balance. */
    async holding(symbol: string, coins: bigint[], addressBalance = 0n, userId = 'alice') {
      const salt = depositSalt('test', userId);
      const [{ address }] = await collector.makeAddresses([salt]);
      ledger.mint(address, local.typeOf(symbol), coins, addressBalance);
      ledger.checkpoint();
      return { address, salt };
    },
    collect(source, symbol: string, units: bigint) {
      const collection = scene.pay(symbol, units, wallet.address);
      collection.payment.source = source;
      return collection;
    },
  };
}

test("an address is the one that Sui's own wallet derives at its path", async () => {
  const { address, salt } = await (await withAddresses()).holding('SUI', [1n]);
  const seed = SEED.toString('hex');
  const levelAt = (at: number) => Number.parseInt(salt.slice(at, at + 8), 16) % 2 ** 31;
  const path = `m/44'/784'/${levelAt(0)}'/${levelAt(8)}'/${levelAt(16)}'`;
  expect(Ed25519Keypair.deriveKeypairFromSeed(seed, path).toSuiAddress()).toBe(address);
});

describe.each(['SUI', 'USDC'])('%s', (symbol) => {
  test.each([
    ['one whole coin', [700n], 0n],
    ['part of a coin', [1000n], 0n],
    ['several coins', [300n, 300n, 300n, 5n], 0n],
    ['more coins than one transaction takes', Array(150).fill(5n), 0n],
    ['an address balance', [], 900n],
    ['a coin and an address balance', [400n], 400n],
  ])('exactly the amount leaves %s, and the wallet pays the gas', async (_, coins, funds) => {
    const { local, ledger, wallet, driver, holding, collect, pay, received } =
      await withAddresses();
    const source = await holding(symbol, coins, funds);
    const before = await local.balanceOf(wallet.address, symbol);
    const collection = collect(source, symbol, 700n);
    await driver.settle();

    expect(collection.outcome).toBe('paid');
    expect(await local.balanceOf(source.address, symbol)).toBe(sum(coins) + funds - 700n);
    const left = ledger.state.coins(source.address, local.typeOf(symbol));
    expect(left.filter(({ balance }) => balance === 0n)).toEqual([]);
    const gas = ledger.transactions.map(({ gas }) => gas);
    const spent = sum(gas.map((one) => one.computationCost + one.storageCost - one.storageRebate));
    expect(await local.balanceOf(wallet.address, symbol)).toBe(
      before + 700n - (symbol === 'SUI' ? spent : 0n),
    );

    // The lane knows its new coins well enough to pay from them.
    const withdrawal = pay(symbol, symbol === 'SUI' ? 99n * ONE_SUI : before + 700n);
    await driver.settle();
    expect(await received(withdrawal)).toBe(withdrawal.payment.units);
    expect(ledger.equivocations).toBe(0);
  });
});

test('collections and withdrawals share a lane through restarts and the end of an epoch', async () => {
  const { local, ledger, driver, holding, collect, pay } = await withAddresses();
  const sources = [];
  for (const user of ['a', 'b', 'c', 'd']) {
    sources.push(await holding('USDC', [100n], 100n, user));
    await holding('SUI', [50n], 0n, user);
  }
  const all = sources.flatMap((source) => [
    collect(source, 'USDC', 90n),
    collect(source, 'USDC', 90n),
    collect(source, 'SUI', 50n),
    pay('USDC', 5n),
  ]);
  await driver.stage(all[0]);
  local.endEpoch();
  await driver.restart();
  await driver.run(() => all.some(({ outcome }) => outcome === 'paid'));
  await driver.restart();
  await driver.settle();
  expect(all.map(({ outcome }) => outcome)).toEqual(Array(16).fill('paid'));
  for (const { address } of sources) expect(await local.balanceOf(address, 'USDC')).toBe(20n);
  expect(ledger.equivocations).toBe(0);
});

test('SUI that is worth exactly its gas is still proved', async () => {
  const { driver, holding, collect } = await withAddresses();
  const source = await holding('SUI', [ONE_SUI]);
  const first = collect(source, 'SUI', 1n);
  await driver.settle();
  const second = collect(source, 'SUI', first.slots[0].seen.networkFee);
  await driver.settle();
  expect(second.slots[0].seen.networkFee).toBe(second.payment.units);
  expect(second.outcome).toBe('paid');
});

test('what cannot be collected is refused for good, before signing', async () => {
  const { local, ledger, driver, holding, collect } = await withAddresses();
  const [source, denied] = [await holding('USDC', [9n]), await holding('USDC', [5n], 5n, 'eve')];
  ledger.denied.add(denied.address);
  const elsewhere = collect(source, 'USDC', 1n);
  elsewhere.payment.destination = { address: local.newAddress(), memo: null };
  const refused = [
    elsewhere,
    collect({ ...source, salt: denied.salt }, 'USDC', 1n),
    collect(source, 'USDC', 10n),
    collect(denied, 'USDC', 5n),
  ];
  await driver.settle();
  expect(refused.map(({ refusals }) => refusals.at(-1).reason.code)).toEqual([
    'address_mismatch',
    'address_mismatch',
    'insufficient_liquidity',
    'token_unavailable',
  ]);
  expect(driver.slots.filter(({ data }) => data.source)).toEqual([]);
});

test('a coin that was sent as a party object is never signed for', async () => {
  const { local, ledger, driver, holding, collect } = await withAddresses();
  const source = await holding('SUI', [100n, 60n, 60n]);
  ledger.state.coins(source.address, local.typeOf('SUI'))[0].party = true;
  const collections = [collect(source, 'SUI', 100n), collect(source, 'SUI', 100n)];
  await driver.settle();
  expect(collections.map(({ outcome }) => outcome)).toEqual(['paid', 'not_paid']);
});

test('a token that is not configured can be recovered', async () => {
  const { local, ledger, wallet, driver, holding, collect } = await withAddresses();
  const [source, contract] = [await holding('SUI', [1n]), `${local.newAddress()}::odd::ODD`];
  ledger.mint(source.address, contract, [8n]);
  ledger.checkpoint();
  collect(source, 'USDC', 8n).payment.asset = { symbol: contract, contract, decimals: 0 };
  await driver.settle();
  expect(ledger.state.coins(wallet.address, contract)).toMatchObject([{ balance: 8n }]);
});

test('a collection whose coin was swept by hand ends, and takes nothing else', async () => {
  const { local, wallet, driver, holding, collect } = await withAddresses();
  const source = await holding('USDC', [100n]);
  await holding('SUI', [ONE_SUI]);
  const collection = collect(source, 'USDC', 100n);
  const slot = await driver.stage(collection);
  await local.pay(source, { to: wallet.address, symbol: 'USDC', units: 100n });
  await holding('USDC', [100n]);
  await driver.settle();
  expect(collection.verdict).toMatchObject({ cause: 'failed', reason: { code: 'coin_spent' } });
  expect(slot.seen.foreignTx).toBeUndefined();
  expect(await local.balanceOf(source.address, 'USDC')).toBe(100n);
});

test('a drop needs only the wallet, and leaves the deposit where it is', async () => {
  const { local, driver, holding, collect } = await withAddresses();
  const source = await holding('USDC', [100n]);
  const collection = collect(source, 'USDC', 100n);
  await driver.replace(await driver.stage(collection), 'drop');
  await driver.settle();
  expect(collection.verdict).toMatchObject({ cause: 'dropped' });
  expect(await local.balanceOf(source.address, 'USDC')).toBe(100n);
});

test("a forgotten collection is in the wallet's history, with its reference", async () => {
  const { wallet, driver, holding, collect } = await withAddresses();
  await driver.history();
  const source = await holding('SUI', [100n]);
  const { payment } = collect(source, 'SUI', 100n);
  await driver.settle();
  driver.slots.length = 0;
  expect((await driver.history()).flatMap(({ transfers }) => transfers)).toMatchObject([
    { from: source.address, to: wallet.address, units: 100n, reference: payment.reference },
  ]);
});

test('bytes that do anything but the collection are never signed', async () => {
  const { local, wallet, driver, holding, collect } = await withAddresses();
  const { payment, slots } = collect(await holding('SUI', [100n]), 'SUI', 60n);
  await driver.settle();
  const plan = planOf(slots[0]);
  const label = `sluice:${payment.reference}`;
  const check = (bytes, lease = plan) =>
    verify(bytes, { wallet: wallet.address, payment, ceiling: ONE_SUI, lease });
  const good = await build(plan, wallet.address, label);
  check(good);

  for (const [change, complaint] of [
    [{ units: 100n }, 'only the payment'],
    [{ to: local.newAddress() }, 'only the payment'],
    [{ source: local.newAddress() }, 'the wallet sends it'],
    [{ tokens: [] }, "a sponsor's coin"],
  ]) {
    const other = { ...plan, ...change };
    const bytes = await build(other, wallet.address, label);
    expect(() => check(bytes, other)).toThrow(complaint);
  }
  const greedy = Transaction.from(good);
  greedy.transferObjects([greedy.gas], plan.source);
  const bytes = await greedy.build();
  expect(() => check(bytes)).toThrow("a sponsor's coin");
});
