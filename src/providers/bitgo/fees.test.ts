import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outbid } from './fees.ts';

test('a fee change beats every known price by more than a fifth, with a tip within its cap', () => {
  const price = fc.bigInt(0n, 10n ** 13n);
  fc.assert(
    fc.property(price, price, fc.array(price), (baseFee, tip, known) => {
      const market = { gasLimit: 1n, feeCap: baseFee + tip, tip };
      const raised = outbid(market, known);
      for (const cap of [market.feeCap, ...known])
        expect(raised.feeCap * 5n).toBeGreaterThan(cap * 6n);
      expect(raised.tip * 5n).toBeGreaterThan(tip * 6n);
      expect(raised.tip).toBeLessThanOrEqual(raised.feeCap);
      expect(outbid({ ...market, tip: null }, known)).toEqual({ ...raised, tip: null });
    }),
    { seed: 1 },
  );
});
