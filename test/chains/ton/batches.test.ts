import { toNano } from '@ton/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_MEMO_BYTES } from '../../../src/chains/ton/address.ts';
import { newest } from '../../conformance/driver.ts';
import { bounceable, deploy, openLane, THROWS_42, useTon } from './scene.ts';

const local = useTon();
const FULL = process.env.SLUICE_FULL === '1';

const sizes = (lane) => lane.driver.slots.map(({ data }) => data.withdrawalIds.length);

test.each([
  ['v5r1', 256, [255, 1]],
  ['v4r2', 6, [4, 2]],
])('%s carries as many payments in a seqno as it can', async (version, count, expected) => {
  const lane = await openLane(local, { version });
  const withdrawals = Array.from({ length: count }, (_, index) =>
    lane.pay('TON', 1000n + BigInt(index)),
  );
  await lane.driver.settle();
  expect(sizes(lane)).toEqual(expected);
  for (const one of withdrawals) expect(await lane.received(one)).toBe(one.payment.units);
  await lane.expectBooksToBalance();
});

test('a payment that must go alone has a seqno to itself', async () => {
  const lane = await openLane(local);
  const withdrawals = Array.from({ length: 5 }, () => lane.pay('TON', 1000n));
  for (const index of [1, 3]) withdrawals[index].payment.alone = true;
  await lane.driver.settle();
  expect(sizes(lane)).toEqual([3, 1, 1]);
});

test('long comments end a batch before it is too large to relay', async () => {
  const lane = await openLane(local);
  for (let index = 0; index < 120; index += 1) {
    lane.pay('TON', 1000n, local.newAddress(), `${index} `.repeat(300).slice(0, MAX_MEMO_BYTES));
  }
  const slot = await lane.runOneSlot();
  expect(Buffer.byteLength(newest(slot).payload, 'base64')).toBeGreaterThan(50_000);
  expect(lane.driver.queue[0].refusals).toMatchObject([{ retry: 'next' }]);
  await lane.expectBooksToBalance();
});

test('maxNetworkFee bounds a batch, and holds back what is above it alone', async () => {
  const lane = await openLane(local, { config: { maxNetworkFee: '0.15' } });
  const risky = lane.pay('TON', toNano(5), bounceable(local.newAddress()));
  const tokens = [1, 2, 3].map(() => lane.pay('USDT', 1n));
  await lane.driver.run(
    () => tokens.every(({ outcome }) => outcome === 'paid') && lane.driver.live.length === 0,
  );
  expect(sizes(lane)).toEqual([2, 1]);
  for (const slot of lane.driver.slots)
    expect(newest(slot).maxFee).toBeLessThanOrEqual(toNano('0.15'));
  expect(risky.refusals[0]).toMatchObject({ retry: 'wait', reason: { code: 'fee_above_ceiling' } });
  await lane.expectBooksToBalance();
});

test('a wallet that holds the amount and the quote can pay, and a larger payment waits', async () => {
  const probe = await openLane(local);
  for (const [symbol, amount] of [
    ['TON', 1000n],
    ['USDT', 0n],
  ]) {
    const quote = await probe.driver.sender.quote(probe.driver.chain.settings.assets.get(symbol));
    const lane = await openLane(local, { coin: quote + amount });
    const large = lane.pay('TON', toNano(1));
    const small = lane.pay(symbol, 1000n, local.newAddress(), '1234567890');
    await lane.runOneSlot();
    expect(small.outcome).toBe('paid');
    expect(large.refusals).toMatchObject([{ retry: 'wait', reason: { code: 'insufficient_gas' } }]);
  }
});

test('any mix of payments balances the books within its maxFee', async () => {
  const rejecting = deploy(local, THROWS_42);
  const payment = fc.record({
    symbol: fc.constantFrom('TON', 'USDT'),
    units: fc.oneof(fc.bigInt(1n, 1000n), fc.bigInt(100_000n, 5_000_000n), fc.constant(toNano(2))),
    rejects: fc.boolean(),
    bounces: fc.boolean(),
    memo: fc.option(fc.string({ minLength: 1, maxLength: 200, size: 'max' }), { nil: undefined }),
  });
  const mixes = fc.array(payment, { minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('v5r1', 'v4r2'), mixes, async (version, payments) => {
      const lane = await openLane(local, { version, tokens: toNano(100) });
      for (const { symbol, units, rejects, bounces, memo } of payments) {
        const to = rejects ? rejecting : local.newAddress();
        lane.pay(symbol, units, bounces ? bounceable(to) : to, memo);
      }
      await lane.driver.settle();
      await lane.expectBooksToBalance();
    }),
    { seed: 5, numRuns: FULL ? 100 : 8 },
  );
});

test('lost replies, expiry, lag and restarts pay each recipient once', async () => {
  const lane = await openLane(local, { config: { maxNetworkFee: '0.4' } });
  const withdrawals = Array.from({ length: FULL ? 300 : 40 }, (_, index) =>
    lane.pay(index % 2 ? 'USDT' : 'TON', 1000n + BigInt(index)),
  );
  const dice = fc.sample(fc.nat(99), { seed: 7, numRuns: 997, unbiased: true });
  let [calls, steps] = [0, 0];
  local.faults.choose = (call) => {
    const roll = dice[calls++ % dice.length];
    local.faults.lag = roll % 5 === 0 ? 6 : 0;
    if (call === 'send' && lane.driver.slots.length === 2) {
      local.ledger.skewSeconds += 61;
      return { kind: 'lose-request' };
    }
    return roll < (call === 'send' ? 50 : 2) ? { kind: 'lose-reply' } : undefined;
  };
  const { driver } = lane;
  await driver.until(
    () => driver.queue.length + driver.live.length === 0,
    async () => {
      if (++steps % 9 === 0) await driver.restart().catch(() => {});
      await driver.step();
    },
  );

  expect(driver.slots.some(({ seen }) => seen.nonceUnused)).toBe(true);
  for (const one of withdrawals) expect(await lane.received(one)).toBe(one.payment.units);
  await lane.expectBooksToBalance();
});
