import {
  Address,
  beginCell,
  Cell,
  comment,
  internal,
  storeMessageRelaxed,
  toNano,
} from '@ton/core';
import { describe, expect, test } from 'vitest';
import { MAX_MEMO_BYTES } from '../../../src/chains/ton/address.ts';
import { unpackAccount } from '../../../src/sandbox/ton/vm.ts';
import { newest } from '../../conformance/driver.ts';
import {
  bounceable,
  deploy,
  LOOPS_FOREVER,
  openLane,
  sdkClient,
  THROWS_42,
  useTon,
  v4Request,
} from './scene.ts';

const local = useTon();

const lastMessageTo = (address: string) =>
  local.ledger.transactionsAt(Address.parse(address))[0].inMessage;

/** Empties the wallet down to `left` behind everyone's back, and says how much went. */
function drain(address: string, left: bigint) {
  const { storage } = unpackAccount(local.ledger.accountAt(Address.parse(address))).account;
  const { code, data } = storage.state.state;
  local.ledger.install(Address.parse(address), code, data, left);
  return left - storage.balance.coins;
}

describe('a seqno that advanced is not a payment that was made', () => {
  test.each(['v5r1', 'v4r2'])(
    '%s skips what it cannot afford and pays the rest',
    async (version) => {
      const lane = await openLane(local, { version });
      lane.pay('TON', 1000n);
      await lane.driver.settle();
      const twin = local.newAddress();
      const [first, second] = [1, 2].map(() => lane.pay('TON', toNano(30), twin));
      const small = lane.pay('TON', toNano(1));
      const slot = await lane.driver.stage(first);
      const drained = drain(lane.wallet.address, toNano(40));
      await lane.driver.send([slot]);
      await lane.driver.watch(() => slot.seen?.progress === 'closed');

      expect([first.outcome, small.outcome]).toEqual(['paid', 'paid']);
      expect(second.verdict).toMatchObject({ kind: 'unpaid', cause: 'insufficient-liquidity' });
      expect(await lane.received(first)).toBe(toNano(30));
      expect(slot.seen.nonceUnused).toBeUndefined();
      await lane.expectBooksToBalance(drained);
    },
  );

  test('more jettons than are held bounce, and their neighbours arrive', async () => {
    const lane = await openLane(local, { tokens: 100n });
    const [first, large, last] = [60n, 60n, 40n].map((units) => lane.pay('USDT', units));
    await lane.runOneSlot();
    expect(large.verdict).toMatchObject({ kind: 'unpaid', cause: 'insufficient-liquidity' });
    expect(await Promise.all([first, large, last].map(lane.received))).toEqual([60n, 0n, 40n]);
    await lane.expectBooksToBalance();
  });

  test('a wallet that never held the jetton gets its coin back', async () => {
    const lane = await openLane(local, { tokens: 0n });
    const withdrawal = lane.pay('USDT', 5n);
    await lane.runOneSlot();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'insufficient-liquidity' });
    await lane.expectBooksToBalance();
  });

  test('too little attached coin is named as the cause', async () => {
    const lane = await openLane(local, { config: { jettonGas: '0.01' } });
    const withdrawal = lane.pay('USDT', 5n);
    await lane.runOneSlot();
    expect(withdrawal.verdict).toMatchObject({
      cause: 'insufficient-gas',
      reason: { code: 'jetton_gas_too_low' },
    });
    await lane.expectBooksToBalance();
  });

  test("jettons that the recipient's side refuses are released only once they are back", async () => {
    const lane = await openLane(local);
    const withdrawal = lane.pay('USDT', 500n);
    const theirs = await local.jetton.walletOf(
      Address.parse(withdrawal.payment.destination.address),
    );
    const ours = await local.jetton.walletOf(Address.parse(lane.wallet.address));
    deploy(local, THROWS_42, theirs.toString());
    const hasBounced = () => local.ledger.transactionsAt(theirs).length > 0;
    local.ledger.delays = (to) => to.equals(ours) && hasBounced();

    const slot = await lane.driver.stage(withdrawal);
    await lane.driver.run(() => slot.data.landed?.traces[0].hops[0]?.leg === 'restore');
    await lane.driver.observe();
    expect(withdrawal.verdict).toBeUndefined();
    local.ledger.delays = () => false;
    await lane.driver.settle();
    expect(withdrawal.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
    await lane.expectBooksToBalance();
  });

  test('a jetton contract that takes the request and sends nothing is unclear', async () => {
    const lane = await openLane(local, { tokens: 0n });
    const ours = await local.jetton.walletOf(Address.parse(lane.wallet.address));
    const withdrawal = lane.pay('USDT', 5n);
    const slot = await lane.driver.stage(withdrawal);
    deploy(local, Cell.EMPTY, ours.toString());
    await lane.driver.send([slot]);
    await lane.driver.watch(() => slot.seen?.progress === 'closed');
    expect(withdrawal.verdict).toMatchObject({ kind: 'unclear', mayStillLand: false });
  });

  test('a slow recipient keeps neither its neighbours nor the next seqno waiting', async () => {
    const lane = await openLane(local);
    const [slow, quick] = [lane.pay('TON', 1000n), lane.pay('USDT', 5n)];
    local.ledger.delays = (to) => to.equals(Address.parse(slow.payment.destination.address));
    await lane.driver.run(() => quick.outcome === 'paid');
    await lane.driver.restart();
    const next = lane.pay('TON', 2000n);
    await lane.driver.run(() => next.outcome === 'paid');
    expect(slow.verdict).toBeUndefined();

    local.ledger.delays = () => false;
    await lane.driver.settle();
    expect(await lane.received(slow)).toBe(1000n);
    await lane.expectBooksToBalance();
  });
});

describe('replays', () => {
  async function deliverThrice(message: Cell) {
    let accepted = 0;
    for (let turn = 0; turn < 3; turn += 1) {
      const trace = await local.ledger.submit(message);
      if ('accepted' in trace && (await trace.accepted)) accepted += 1;
    }
    return accepted;
  }

  test('an unaffordable message drains a V4 wallet unless it is signed as Sluice signs', async () => {
    const careless = await openLane(local, { version: 'v4r2' });
    const tooMuch = internal({ to: local.newAddress(), value: toNano(500), bounce: false });
    expect(await deliverThrice(v4Request(careless.wallet, 0, [tooMuch]))).toBe(3);

    const lane = await openLane(local, { version: 'v4r2' });
    lane.pay('TON', 1000n);
    await lane.driver.settle();
    const slot = await lane.driver.stage(lane.pay('TON', toNano(50)));
    drain(lane.wallet.address, toNano(1));
    expect(await deliverThrice(Cell.fromBase64(newest(slot).payload))).toBe(1);
  });
});

describe('the bounce flag', () => {
  async function liveWallet() {
    const wallet = await local.newWallet();
    await local.fund(wallet.address, 'TON', toNano(1));
    await local.pay(wallet, { to: local.newAddress(), symbol: 'TON', units: 1n });
    return wallet.address;
  }
  const recipients = {
    'an undeployed account': async () => local.newAddress(),
    'a live wallet': liveWallet,
    'a rejecting contract': async () => deploy(local, THROWS_42),
    'a contract that burns all its gas': async () => deploy(local, LOOPS_FOREVER),
  };

  test.each([
    ['an undeployed account', false, 'paid'],
    ['an undeployed account', true, 'not_paid'],
    ['a live wallet', false, 'paid'],
    ['a live wallet', true, 'paid'],
    ['a rejecting contract', false, 'paid'],
    ['a rejecting contract', true, 'not_paid'],
    ['a contract that burns all its gas', true, 'not_paid'],
  ])('%s, bounceable: %s, is %s', async (kind, bounces, outcome) => {
    const lane = await openLane(local);
    const address = await recipients[kind]();
    const before = await local.balanceOf(address, 'TON');
    const withdrawal = lane.pay('TON', toNano(10), bounces ? bounceable(address) : address);
    await lane.driver.settle();

    expect(withdrawal.outcome).toBe(outcome);
    const gained = (await lane.received(withdrawal)) - before;
    expect(gained > toNano('9.99')).toBe(outcome === 'paid');
    expect(lane.driver.networkFees()).toBeLessThan(toNano('0.5'));
    await lane.expectBooksToBalance();
  });

  test('a late bounce from an account that never came to exist is still found', async () => {
    const lane = await openLane(local);
    const address = local.newAddress();
    local.ledger.delays = (to) => to.equals(Address.parse(address));
    const bounced = [1, 2].map(() => lane.pay('TON', toNano(1), bounceable(address)));
    const kept = lane.pay('TON', toNano(1), address);
    const slot = await lane.driver.stage(kept);
    await lane.driver.run(
      () => local.ledger.height > (slot.seen?.inclusion?.height ?? Infinity) + 5,
    );
    local.ledger.delays = () => false;
    await lane.driver.settle();

    for (const { verdict } of bounced) expect(verdict.reason.message).toContain('non-bounceable');
    expect(kept.outcome).toBe('paid');
    expect(await lane.received(kept)).toBe(toNano(1));
    await lane.expectBooksToBalance();
  });

  test('the masterchain is paid at its own prices', async () => {
    const lane = await openLane(local);
    const to = new Address(-1, Buffer.alloc(32, 7)).toString({ bounceable: false });
    const [coin, token] = [lane.pay('TON', toNano(1), to), lane.pay('USDT', 1n, to)];
    await lane.driver.settle();
    expect(await lane.received(coin)).toBe(toNano(1));
    expect(token.refusals).toMatchObject([{ retry: 'never', reason: { code: 'invalid_address' } }]);
    await lane.expectBooksToBalance();
  });
});

test('the longest comment reaches the recipient of coin and of jettons', async () => {
  const lane = await openLane(local);
  const memo = 'ж'.repeat(MAX_MEMO_BYTES / 2);
  const [coin, token] = [local.newAddress(), local.newAddress()];
  lane.pay('TON', 1000n, coin, memo);
  lane.pay('USDT', 7n, token, memo);
  await lane.driver.settle();

  expect(lastMessageTo(coin).body.equals(comment(memo))).toBe(true);
  const notification = lastMessageTo(token).body.beginParse();
  expect(notification.loadUint(32)).toBe(0x7362d09c);
  expect(notification.skip(64).loadCoins()).toBe(7n);
  expect(notification.loadAddress().equals(Address.parse(lane.wallet.address))).toBe(true);
  expect(notification.loadMaybeRef().equals(comment(memo))).toBe(true);
  await lane.expectBooksToBalance();
});

test('a recipient that forwards everything and deletes itself was still paid', async () => {
  const lane = await openLane(local);
  const vault = local.newAddress();
  const onward = storeMessageRelaxed(internal({ to: vault, value: 0n, bounce: false }));
  // PUSHREF, PUSHINT 160 (send all, then destroy), SENDRAWMSG.
  const code = beginCell().storeUint(0x888100a0fb00, 48).storeRef(beginCell().store(onward));
  const forwarder = deploy(local, code.endCell());
  const withdrawal = lane.pay('TON', toNano(5), forwarder);
  await lane.driver.send([await lane.driver.stage(withdrawal)]);
  await lane.driver.until(async () => (await local.balanceOf(vault, 'TON')) > toNano(5));
  expect(await sdkClient(local).getTransactions(Address.parse(forwarder), { limit: 1 })).toEqual(
    [],
  );

  local.ledger.skewSeconds += 15;
  await lane.driver.settle();
  expect(withdrawal.outcome).toBe('paid');
  await lane.expectBooksToBalance();
});

test('a payment is found under more later transactions than one look reads', async () => {
  const lane = await openLane(local);
  const withdrawal = lane.pay('TON', 1000n);
  const busy = withdrawal.payment.destination.address;
  await lane.driver.send([await lane.driver.stage(withdrawal)]);
  await lane.driver.until(async () => (await lane.received(withdrawal)) > 0n);
  await Promise.all(Array.from({ length: 520 }, () => local.fund(busy, 'TON', 1000n)));
  await lane.driver.settle();
  expect(withdrawal.outcome).toBe('paid');
});

test("a jetton's own contracts are refused as destinations", async () => {
  const lane = await openLane(local);
  const ours = await local.jetton.walletOf(Address.parse(lane.wallet.address));
  const withdrawals = [local.jetton.master, ours].map((to) => lane.pay('USDT', 1n, to.toString()));
  await lane.driver.settle();
  expect(withdrawals.map(({ outcome }) => outcome)).toEqual(['not_paid', 'not_paid']);
  expect(lane.driver.slots).toEqual([]);
});
