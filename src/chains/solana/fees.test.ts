import fc from 'fast-check';
import { expect, test } from 'vitest';
import { choosePrice, computeLimit, transactionFee } from './fees.ts';

test('a price meets the market within the budget, or there is none', () => {
  const price = fc.bigInt(0n, 10n ** 9n);
  const inputs = [price, price, fc.integer({ min: 1, max: 1_400_000 }), fc.bigInt(-10n, 10n ** 8n)];
  fc.assert(
    fc.property(...inputs, (needed, extra, limit, budget) => {
      const chosen = choosePrice({ needed, wanted: needed + extra }, limit, budget);
      if (chosen === undefined) return transactionFee(limit, needed) > budget;
      return (
        chosen >= needed && chosen <= needed + extra && transactionFee(limit, chosen) <= budget
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the largest payment fits a transaction's compute limit", () => {
  expect(computeLimit({ tokenTransfers: 1, opens: true, memo: '😀'.repeat(64) })).toBeLessThan(
    1_400_000,
  );
});
