import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  formatAmount,
  formatUnits,
  parseAmount,
  parseUnits,
  splitEvenly,
  sum,
  toUnits,
} from './amount.ts';

const seeded = { seed: 18 };
const money = fc.bigInt(0n, 10n ** 58n - 1n);

test('an amount survives being written and read, with no trailing zeros', () => {
  const survives = (amount: bigint) => {
    expect(parseAmount(formatAmount(amount))).toBe(amount);
    expect(formatAmount(amount)).toMatch(/^(0|[1-9]\d*)(\.\d*[1-9])?$/);
  };
  fc.assert(fc.property(money, survives), seeded);
});

test('base units survive the ledger at any number of decimals', () => {
  const survives = (units: bigint, decimals: number) =>
    parseUnits(formatUnits(units, decimals), decimals) === units;
  fc.assert(fc.property(fc.bigInt(0n, 10n ** 39n), fc.nat(18), survives), seeded);
});

test('an amount that is too fine is refused, and never rounded', () => {
  expect(parseUnits('1.0000001', 6)).toBeUndefined();
  expect(parseUnits('1.000000000', 6)).toBe(1_000_000n);
  expect(() => toUnits(1n, 6)).toThrow('more than 6 decimals');
});

test.each(['', '1e3', '-1', '+1', '.5', '1.', '1,5', ' 1', '1\n', '0x10', '١', '9'.repeat(41)])(
  '%j is not an amount',
  (text) => expect(parseAmount(text)).toBeUndefined(),
);

test('shares add up exactly, and differ by at most one', () => {
  const fair = (total: bigint, parts: number) => {
    const shares = splitEvenly(total, parts);
    expect(sum(shares)).toBe(total);
    for (const one of shares) expect([0n, 1n]).toContain(one - total / BigInt(parts));
  };
  fc.assert(fc.property(money, fc.integer({ min: 1, max: 255 }), fair), seeded);
});
