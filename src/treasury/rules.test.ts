import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../core/amount.ts';
import { type EarlierTransfer, isLow, needsTopUp, planSweep, planTopUp } from './rules.ts';

const REST_MS = 60_000;
const wallet = { address: 'hot', balance: 10n, readAt: 1000, height: 50 };
const supply = { earlier: [], forgotten: 0n, dailyCap: 1000n, available: 1000n };
const paid: EarlierTransfer = {
  recipient: 'hot',
  amount: 90n,
  outcome: 'paid',
  updatedAt: 0,
  height: 50,
};

test('a top-up passes neither the high mark, nor the cap, nor what the source has', () => {
  const amount = fc.bigInt(0n, 300n);
  const outcome = fc.constantFrom('pending' as const, 'paid' as const, 'not_paid' as const);
  const others = fc.array(fc.record({ amount, outcome }), { maxLength: 4 });
  const supplies = fc.record({
    forgotten: amount,
    dailyCap: fc.bigInt(0n, 900n),
    available: amount,
  });
  const property = fc.property(amount, amount, others, supplies, (balance, high, made, rest) => {
    const earlier = made.map((one) => ({ ...paid, ...one, recipient: 'other' }));
    const plan = planTopUp({ ...wallet, balance }, high, { ...rest, earlier }, REST_MS, 1000);
    if (!plan || 'obstacle' in plan) return;
    const counted = made.filter((one) => one.outcome !== 'not_paid').map((one) => one.amount);
    expect(plan.amount).toBeGreaterThan(0n);
    expect(balance + plan.amount).toBeLessThanOrEqual(high);
    expect(plan.amount + rest.forgotten + sum(counted)).toBeLessThanOrEqual(rest.dailyCap);
    expect(plan.amount).toBeLessThanOrEqual(rest.available);
  });
  fc.assert(property, { seed: 10, numRuns: 2000 });
});

test.for<[string, Partial<EarlierTransfer>, number, boolean]>([
  ['is open', { outcome: 'pending' }, 9 * REST_MS, false],
  ['landed after the balance was read', { height: 51 }, 9 * REST_MS, false],
  ['had left, and not arrived, when the balance was read', { updatedAt: 1200 }, 1000, false],
  ['is in the balance', {}, 1000, true],
  ['has no height and is recent', { height: null }, 1000, false],
  ['has no height and is old', { height: null }, REST_MS, true],
  ['has just failed', { outcome: 'not_paid' }, 1000, false],
  ['failed a while ago', { outcome: 'not_paid' }, REST_MS, true],
])('when the last top-up %s', ([, last, now, starts]) => {
  const earlier = [{ ...paid, ...last }];
  const plan = planTopUp({ ...wallet, readAt: now }, 100n, { ...supply, earlier }, REST_MS, now);
  expect(plan).toEqual(starts ? { amount: 90n } : null);
});

test('a waiting withdrawal calls for a top-up only if the high mark would cover it', () => {
  const marks = { low: 20n, high: 100n };
  const needs = [0n, 50n, 100n, 101n].map((waiting) => needsTopUp(50n, marks, waiting));
  expect(needs).toEqual([false, false, true, false]);
});

test('a low balance ends a little above the mark, and at the high mark at the latest', () => {
  expect(isLow(105n, { low: 100n, high: null }, false)).toBe(false);
  expect(isLow(105n, { low: 100n, high: null }, true)).toBe(true);
  expect(isLow(105n, { low: 100n, high: 105n }, true)).toBe(false);
});

test('a sweep keeps back the coin that its own transfers need', () => {
  const coin = { symbol: 'C', decimals: 18, contract: null };
  const token = { symbol: 'T', decimals: 18, contract: 't' };
  const quotes = new Map(Object.entries({ C: 1n, T: 4n }));
  const plan = (held: Record<string, bigint>) =>
    planSweep([coin, token], new Map(Object.entries(held)), quotes).map(({ amount }) => amount);
  expect(plan({ C: 100n, T: 7n })).toEqual([7n, 90n]);
  expect(plan({ C: 100n, T: -1n })).toEqual([98n]);
  expect(plan({ C: 10n, T: 7n })).toEqual([7n]);
});
