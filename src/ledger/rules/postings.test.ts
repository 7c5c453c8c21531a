import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holdPostings, type Posting, releasePostings, settlePostings } from './postings.ts';

const holds = fc.record({
  id: fc.constant('withdrawal'),
  userId: fc.constant('alice'),
  asset: fc.constant({ symbol: 'USDC' }),
  amount: fc.bigInt(1n, 10n ** 40n),
  fee: fc.oneof(fc.constant(0n), fc.bigInt(1n, 10n ** 20n)),
  fundedBy: fc.constantFrom(null, 'external' as const),
});

/** What each account gained. Those that came out even are left out. */
function gains(postings: Posting[]) {
  const gained = new Map<string, bigint>();
  for (const { debit, credit, amount } of postings) {
    expect(amount).toBeGreaterThan(0n);
    gained.set(debit, (gained.get(debit) ?? 0n) - amount);
    gained.set(credit, (gained.get(credit) ?? 0n) + amount);
  }
  return Object.fromEntries([...gained].filter(([, amount]) => amount !== 0n));
}

test('a settled hold costs its payer the amount and the fee, and leaves nothing held', () => {
  const settles = fc.property(holds, (hold) => {
    expect(gains([...holdPostings(hold), ...settlePostings(hold, 1)])).toEqual({
      [hold.fundedBy ?? 'available']: -hold.amount - hold.fee,
      wallet: hold.amount,
      ...(hold.fee > 0n && { 'house:fees': hold.fee }),
    });
  });
  fc.assert(settles, { seed: 6 });
});

test('a released hold costs its payer only the fee that is kept', () => {
  const releases = fc.property(holds, fc.boolean(), (hold, keep) => {
    const kept = keep ? hold.fee : 0n;
    expect(gains([...holdPostings(hold), ...releasePostings(hold, kept)])).toEqual(
      kept > 0n ? { [hold.fundedBy ?? 'available']: -kept, 'house:fees': kept } : {},
    );
  });
  fc.assert(releases, { seed: 6 });
});
