import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maxFeeOf, originalFees, replacementFees } from './fees.ts';

const wei = fc.nat(40).chain((bits) => fc.bigInt({ min: 0n, max: 2n ** BigInt(bits) }));
const prices = fc.record({ legacy: fc.constant(false), baseFee: wei, tip: wei, extraFee: wei });
const fees = fc.tuple(wei, wei).map(([tip, more]) => ({ tip, feeCap: tip + more }));
const gas = fc.bigInt({ min: 21_000n, max: 500_000n });
const ceiling = fc.bigInt({ min: 10n ** 13n, max: 10n ** 17n });

test('an original fits the ceiling with room for a replacement', () => {
  const property = fc.property(prices, gas, ceiling, (prices, gas, ceiling) => {
    const original = originalFees(prices, gas, ceiling);
    fc.pre(original !== undefined);
    expect(original.feeCap).toBeGreaterThanOrEqual(prices.baseFee + prices.tip);
    expect(replacementFees([original], prices, gas, ceiling)).toBeDefined();
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a replacement outbids every earlier attempt on both fees, within its budget', () => {
  const earlier = fc.array(fees, { minLength: 1, maxLength: 4 });
  const property = fc.property(earlier, prices, gas, ceiling, (earlier, prices, gas, budget) => {
    const next = replacementFees(earlier, prices, gas, budget);
    fc.pre(next !== undefined);
    expect(maxFeeOf(next, gas, prices)).toBeLessThanOrEqual(budget);
    expect(next.tip).toBeLessThanOrEqual(next.feeCap);
    for (const { feeCap, tip } of earlier) {
      expect(next.feeCap * 10n).toBeGreaterThan(feeCap * 11n);
      expect(next.tip * 10n).toBeGreaterThan(tip * 11n);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
