import { Address, beginCell, type Cell, comment, internal, toNano } from '@ton/core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ton } from '../../../src/chains/ton/plugin.ts';
import { sum } from '../../../src/core/amount.ts';
import type { LocalWallet } from '../../../src/sandbox/local-chain.ts';
import { Jetton, mintBody, transferBody } from '../../../src/sandbox/ton/jetton.ts';
import { Payer } from '../../../src/sandbox/ton/payer.ts';
import { openChain } from '../../conformance/open.ts';
import { Scanning } from '../../support/scanning.ts';
import { bounceable, deploy, openLane, THROWS_42, useTon } from './scene.ts';

const local = useTon();

let depositor: LocalWallet;
let payer: Payer;
beforeAll(async () => {
  payer = new Payer(local.ledger, -3);
  depositor = await local.newWallet();
  await local.fund(depositor.address, 'TON', toNano(1000));
  await local.fund(depositor.address, 'USDT', 1_000_000n);
});

const open = () => openChain(ton, local.config);
const watch = async (...addresses: string[]) => Scanning.start(await open(), addresses);
const send = (to: Address, body: Cell, value = toNano('0.05'), bounce = true) =>
  payer.pay(depositor, internal({ to, value, bounce, body }));
const callsOf = ({ chain }: Scanning) =>
  [...chain.reader.endpoints()[0].calls.values()].reduce((total, count) => total + count);

/** A body that says that jettons came from the depositor. */
function claim(op: number, write = (body) => body) {
  const start = beginCell().storeUint(op, 32).storeUint(0, 64).storeCoins(500n);
  return write(start.storeAddress(Address.parse(depositor.address)))
    .storeMaybeRef(comment('alice'))
    .endCell();
}

/** Makes the endpoint fail some calls as it does for what it cannot find. */
function refuse(matches: (body: string) => boolean) {
  const body = JSON.stringify({ ok: false, error: 'Tx not found', code: 500 });
  local.faults.choose = (_, request) =>
    matches(request.body.toString()) ? { kind: 'refuse', status: 500, body } : undefined;
}

test.each(['TON', 'USDT'])('%s is seen once, just as its receipt names it', async (symbol) => {
  const to = local.newAddress();
  await local.pay(depositor, { to, symbol, units: 1n, memo: 'before' });
  const scanning = await watch(to);
  const txHash = await local.pay(depositor, { to, symbol, units: 5000n, memo: 'alice' });
  await local.pay(depositor, { to: local.newAddress(), symbol, units: 7n, memo: 'alice' });
  const [seen, ...others] = await scanning.through(local.ledger.height + 60);

  const { reader, settings } = await open();
  const asset = settings.assets.get(symbol);
  const receipt = await reader.receipt({ txHash, recipient: to, asset });
  expect(others).toEqual([]);
  expect(seen).toMatchObject({ from: depositor.address, to, units: 5000n, memo: 'alice', txHash });
  expect(seen).toMatchObject({ ...receipt.transfers[0], canonicalHash: receipt.canonicalHash });
});

test("each payment of another exchange's batch is a transfer of its own", async () => {
  const [to, lane] = [local.newAddress(), await openLane(local)];
  const scanning = await watch(to);
  for (const symbol of ['TON', 'USDT', 'USDT', 'TON']) lane.pay(symbol, 900n, to, 'alice');
  await lane.driver.settle();
  const seen = await scanning.through(local.ledger.height);
  expect(seen.map(({ index }) => index).sort()).toEqual([0, 1, 2, 3]);
  expect(new Set(seen.map(({ canonicalHash }) => canonicalHash)).size).toBe(1);
});

test('a wallet that pays a memo at itself makes a deposit, and its change does not', async () => {
  const lane = await openLane(local);
  const { address } = lane.wallet;
  const scanning = await watch(address);
  for (const symbol of ['TON', 'USDT']) lane.pay(symbol, 900n, address, 'bob');
  lane.pay('TON', toNano(1), bounceable(local.newAddress()));
  lane.pay('USDT', 5n);
  await lane.driver.settle();
  const own = { from: address, to: address, units: 900n, memo: 'bob' };
  expect(await scanning.through(local.ledger.height)).toMatchObject([own, own]);
});

test('jettons count without a notification, and when they are minted', async () => {
  const to = local.newAddress();
  const scanning = await watch(to);
  const from = Address.parse(depositor.address);
  const unannounced = beginCell().storeUint(0x0f8a7ea5, 32).storeUint(0, 64).storeCoins(300n);
  unannounced.storeAddress(Address.parse(to)).storeAddress(from).storeBit(false).storeCoins(0);
  const inline = unannounced.storeBit(false).storeUint(0, 32).storeStringTail('alice').endCell();
  await send(await local.jetton.walletOf(from), inline);
  await local.fund(to, 'USDT', 40n);
  expect(local.ledger.transactionsAt(Address.parse(to))).toEqual([]);

  const [sent, minted] = await scanning.through(local.ledger.height);
  expect(sent).toMatchObject({ from: depositor.address, units: 300n, memo: 'alice' });
  expect(bounceable(minted.from)).toBe(local.jetton.master.toString());
  const { reader, settings } = await open();
  const query = { txHash: minted.txHash, recipient: to, asset: settings.assets.get('USDT') };
  expect(await reader.receipt(query)).toMatchObject({
    canonicalHash: minted.canonicalHash,
    transfers: [{ units: 40n, index: minted.index }],
  });
});

test('nothing that bounced, failed, is forged or only looks like the jetton counts', async () => {
  const [to, refusing] = [local.newAddress(), deploy(local, THROWS_42)];
  const [owner, from] = [Address.parse(to), Address.parse(depositor.address)];
  const lookAlike = new Jetton(local.ledger, from, 6);
  await send(lookAlike.master, mintBody(from, 1000n), toNano('0.1'));
  await local.fund(to, 'USDT', 1n);
  const scanning = await watch(to, refusing);

  await send(owner, comment('alice'), toNano(1));
  await send(Address.parse(refusing), comment('alice'), toNano(1));
  await send(await lookAlike.walletOf(from), transferBody(from, owner, 500n, 'alice'));
  await send(owner, claim(0x7362d09c), toNano(1), false);
  const credit = claim(0x178d4519, (body) => body.storeAddress(null).storeCoins(1));
  for (const bounce of [true, false]) {
    await send(await local.jetton.walletOf(owner), credit, toNano('0.05'), bounce);
  }
  await local.pay(depositor, { to, symbol: 'USDT', units: 10n ** 12n, memo: 'alice' });
  expect(await lookAlike.balanceOf(owner)).toBe(500n);
  expect(await scanning.through(local.ledger.height)).toEqual([]);

  // Coin that cannot bounce stays, even with a contract that refuses it.
  await send(Address.parse(refusing), comment('alice'), toNano(1), false);
  expect(await scanning.through(local.ledger.height)).toMatchObject([{ to: refusing }]);
});

test('a backlog is read whole, new deposits first, and an old one can still be reported', async () => {
  const to = local.newAddress();
  const scanning = await watch(to);
  const txHash = await local.pay(depositor, { to, symbol: 'TON', units: toNano(1), memo: 'old' });
  await Promise.all(Array.from({ length: 410 }, () => local.fund(to, 'TON', 1n)));
  const { height } = local.ledger;
  expect(await scanning.step()).toMatchObject({ more: true });

  await local.pay(depositor, { to, symbol: 'TON', units: 2n, memo: 'new' });
  scanning.chain = await open();
  const second = await scanning.step();
  expect(second.transfers[0].memo).toBe('new');
  expect(second.height).toBeLessThan(height);
  const seen = await scanning.through(height);
  expect(sum(seen.map(({ units }) => units))).toBe(toNano(1) + 412n);
  expect(new Set(seen.map(({ canonicalHash }) => canonicalHash)).size).toBe(412);

  const { reader, settings } = await open();
  const query = { txHash, recipient: to, asset: settings.coin };
  expect(await reader.receipt(query)).toEqual({ state: 'unseen' });
  expect(await reader.receipt(query)).toMatchObject({ transfers: [{ memo: 'old' }] });
});

test('a node that lags or is pruned holds the height back, and loses nothing', async () => {
  const to = local.newAddress();
  const scanning = await watch(to);
  const { liteservers } = local.endpoints[0];
  const restore = () => Object.assign(liteservers, { archival: true });
  onTestFinished(() => {
    restore().pruned.firstBlock = 0;
  });
  const before = local.ledger.height;
  await local.pay(depositor, { to, symbol: 'TON', units: 10_000n, memo: 'pruned' });
  local.faults.choose = () => {
    local.faults.lag = local.ledger.height - before;
    return undefined;
  };
  const lagging = await scanning.step();
  expect(lagging.transfers).toEqual([]);
  expect(lagging.height).toBeLessThanOrEqual(before + 1);

  local.faults.heal();
  liteservers.archival = false;
  liteservers.pruned.firstBlock = local.ledger.height + 1;
  await local.pay(depositor, { to, symbol: 'TON', units: 10_000n, memo: 'kept' });
  const pruned = await scanning.step();
  expect(pruned).toMatchObject({ height: lagging.height, more: false });
  expect(pruned.problem.code).toBe('history_unavailable');

  restore();
  const seen = await scanning.through(local.ledger.height);
  expect(seen.map(({ memo }) => memo)).toEqual(['kept', 'pruned']);
});

test('a deposit whose sender cannot be found waits, and keeps no other waiting', async () => {
  const to = local.newAddress();
  const scanning = await watch(to);
  const other = await local.newWallet();
  await local.fund(other.address, 'TON', toNano(1));
  await local.pay(depositor, { to, symbol: 'TON', units: 10_000n, memo: 'hidden' });
  await local.pay(other, { to, symbol: 'TON', units: 10_000n, memo: 'by history' });
  const { height } = local.ledger;
  refuse((body) => body.includes('tryLocate') || body.includes(bounceable(depositor.address)));
  const scan = await scanning.step();
  expect(scan.transfers).toMatchObject([{ memo: 'by history', from: other.address }]);
  expect(scan.height).toBeLessThan(height);

  local.faults.heal();
  expect(await scanning.through(height)).toMatchObject([{}, { memo: 'hidden' }]);
});

test('a scan makes a fixed number of calls, however many addresses there are', async () => {
  const addresses = Array.from({ length: 30 }, local.newAddress);
  const scanning = await watch(...addresses);
  for (const to of addresses.slice(0, 3)) await local.fund(to, 'TON', 10_000n);
  expect(await scanning.through(local.ledger.height)).toHaveLength(3);
  const before = callsOf(scanning);
  await scanning.step();
  expect(callsOf(scanning) - before).toBeLessThanOrEqual(11);
});

test("an address's own sweep is a spend, with its fee apart", async () => {
  const scanning = await watch(depositor.address);
  const [to, before] = [local.newAddress(), await local.balanceOf(depositor.address, 'TON')];
  await local.pay(depositor, { to, symbol: 'TON', units: 5000n });
  const fee = before - (await local.balanceOf(depositor.address, 'TON')) - 5000n;
  await scanning.through(local.ledger.height);
  expect(scanning.spends).toMatchObject([
    { contract: null, to, units: 5000n },
    { contract: null, to: null, units: fee },
  ]);
  await local.pay(depositor, { to, symbol: 'USDT', units: 6n });
  await scanning.through(local.ledger.height);
  expect(scanning.spends.filter(({ contract }) => contract)).toMatchObject([{ to, units: 6n }]);
});
