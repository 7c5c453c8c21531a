import * as spl from '@solana/spl-token';
import { expect, test } from 'vitest';
import { depositSalt } from '../../../src/core/ids.ts';
import { freeze, openOtherAccount, PAST_EXPIRY, SEED, SOL, startLane } from './scene.ts';

async function startCollecting(options = {}) {
  const lane = await startLane(options);
  const { local, wallet, driver } = lane;
  const collector = driver.chain.selfManaged.openCollector(wallet.address, SEED);
  const salt = depositSalt('test', 'alice');
  const [{ address }] = await collector.makeAddresses([salt]);

  function collect(symbol: string, units: bigint, change = {}) {
    local.advance(2);
    const collection = lane.pay(symbol, units, wallet.address);
    Object.assign(collection.payment, { source: { address, salt }, ...change });
    return collection;
  }
  async function refusal(...asked: Parameters<typeof collect>) {
    collect(...asked);
    const { refusals } = await driver.prepare();
    driver.queue = [];
    return refusals[0] && `${refusals[0].retry} ${refusals[0].reason.code}`;
  }
  const held = (symbol: string) => local.balanceOf(address, symbol);
  return { ...lane, collector, address, collect, refusal, held };
}

test('SOL moves exactly, at the quoted cost to the wallet, and a receipt shows it', async () => {
  const { local, wallet, driver, collector, address, collect, held } = await startCollecting();
  local.faucet.fund(address, 'SOL', 3n * SOL);
  const part = collect('SOL', 2n * SOL);
  await driver.settle();
  expect(await held('SOL')).toBe(SOL);
  const { asset } = part.payment;
  expect(driver.networkFees()).toBe(await collector.quote(asset));

  collect('SOL', SOL);
  await driver.settle();
  expect(await held('SOL')).toBe(0n);
  expect(await local.balanceOf(wallet.address, 'SOL')).toBe(103n * SOL - driver.networkFees());
  const { txHash, index } = part.verdict.transfer;
  expect(
    await driver.chain.reader.receipt({ txHash, recipient: wallet.address, asset }),
  ).toMatchObject({
    feePayer: wallet.address,
    transfers: [{ from: address, units: 2n * SOL, index }],
  });
});

test.each([false, true])(
  'a token is drawn from all its accounts (Token-2022: %s)',
  async (token2022) => {
    const lane = await startCollecting({ mints: { TKN: { token2022 } } });
    const { local, wallet, driver, address, collect, refusal, held } = lane;
    local.faucet.fund(address, 'TKN', 10n);
    for (let count = 0; count < 12; count += 1) openOtherAccount(local, address, 'TKN').fund(10n);
    expect(await refusal('TKN', 121n)).toBe('never not_collectable');

    const collection = collect('TKN', 115n);
    await driver.settle();
    expect(collection.outcome).toBe('paid');
    expect([await held('TKN'), await held('SOL')]).toEqual([15n, 0n]);
    expect(await local.balanceOf(wallet.address, 'TKN')).toBe(115n);
    // The wallet had no account for it, and paid the rent of one.
    expect(driver.networkFees()).toBe(collection.slots[0].attempts[0].maxFee);
    expect(await local.balanceOf(wallet.address, 'SOL')).toBe(100n * SOL - driver.networkFees());
  },
);

test('a token that is not configured is recovered, less the fee that it takes', async () => {
  const { local, wallet, driver, address, collect, held } = await startCollecting();
  const mint = local.faucet.addMint('ODD', {
    extensions: [spl.ExtensionType.TransferFeeConfig],
    initialize: (at, owner) => [
      spl.createInitializeTransferFeeConfigInstruction(at, owner, owner, 100, 1000n),
    ],
  });
  local.faucet.fund(address, 'ODD', 500n);
  const contract = mint.address.toBase58();
  const collection = collect('USDC', 500n, { asset: { symbol: contract, contract, decimals: 0 } });
  await driver.settle();
  expect(collection.verdict).toMatchObject({ kind: 'delivered', withheld: 5n });
  expect([await held('ODD'), await local.balanceOf(wallet.address, 'ODD')]).toEqual([0n, 495n]);
});

test('what cannot be done as asked is refused unsigned', async () => {
  const { local, driver, collector, address, refusal } = await startCollecting();
  local.faucet.fund(address, 'SOL', SOL);
  local.faucet.fund(address, 'USDC', 5n);
  const minimum = await collector.minimumBalance();
  const stranger = local.newAddress();

  expect(await refusal('SOL', SOL - minimum)).toBeUndefined();
  expect(await refusal('SOL', SOL - minimum + 1n)).toBe('never below_rent_minimum');
  expect(await refusal('SOL', SOL + 1n)).toBe('never not_collectable');
  const source = { address, salt: depositSalt('test', 'bob') };
  expect(await refusal('SOL', SOL, { source })).toBe('never address_mismatch');
  const destination = { address: stranger, memo: null };
  expect(await refusal('SOL', SOL, { destination })).toBe('never invalid_destination');
  const asset = { symbol: stranger, contract: stranger, decimals: 0 };
  expect(await refusal('USDC', 5n, { asset })).toBe('never not_collectable');
  expect(await refusal('USDC', 5n)).toBeUndefined();
  freeze(local, local.faucet.tokenAccount(address, 'USDC'));
  expect(await refusal('USDC', 5n)).toBe('never not_collectable');
  expect(driver.slots).toEqual([]);
});

test('dust that lands after signing fails it for good, and nothing moves', async () => {
  const { local, driver, address, collect, held } = await startCollecting();
  local.faucet.fund(address, 'SOL', SOL);
  const collection = collect('SOL', SOL);
  await driver.stage(collection);
  local.faucet.fund(address, 'SOL', 1n);
  await driver.settle();
  expect(collection.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
  expect(await held('SOL')).toBe(SOL + 1n);
});

test('one that is lost is signed again on proof, and the money beside it stays', async () => {
  const { local, driver, address, collect, held } = await startCollecting();
  local.faucet.fund(address, 'USDC', 30n);
  const collection = collect('USDC', 10n);
  const lost = await driver.stage(collection);
  local.advance(PAST_EXPIRY);
  await driver.restart();
  await driver.settle();
  await driver.send([lost]);
  local.advance(2);
  expect(collection.slots).toHaveLength(2);
  expect(await held('USDC')).toBe(20n);
});

test('history shows the collections that a restored database has forgotten', async () => {
  const { local, wallet, driver, address, collect } = await startCollecting();
  await driver.history();
  local.faucet.fund(address, 'SOL', SOL);
  local.faucet.fund(address, 'USDC', 5n);
  const payments = [collect('SOL', SOL), collect('USDC', 5n)].map(({ payment }) => payment);
  await driver.settle();
  driver.slots.length = 0;
  const transfers = (await driver.history()).flatMap((outgoing) => outgoing.transfers);
  expect(transfers).toHaveLength(2);
  for (const { reference, units } of payments) {
    const expected = { from: address, to: wallet.address, units, reference };
    expect(transfers).toContainEqual(expect.objectContaining(expected));
  }
});
