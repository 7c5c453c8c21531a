import { expect, test } from 'vitest';
import { deliveryIn } from './delivery.ts';

const asset = { symbol: 'T', decimals: 18, contract: 'c' };
const withdrawal = {
  id: 'w',
  slotId: 's',
  recipient: 'r',
  asset,
  amount: 10n,
  destination: { memo: null },
};
const txHash = 'tx';

type Counted = [amount: bigint, index?: number, slotId?: string];

function shown(credits: bigint[], claims: Counted[], ownIndex?: number) {
  const transfers = credits.map((units, index) => ({ units, index, memo: null }));
  const receipt = { state: 'final', succeeded: true, transfers };
  const counted = claims.map(([amount, index, slotId]) => ({
    withdrawalId: 'other',
    slotId,
    recipient: 'r',
    asset: 'T',
    amount,
    transfer: index === undefined ? null : { txHash, index },
  }));
  const { shows, transfer } = deliveryIn(withdrawal, { txHash, receipt, ownIndex }, counted);
  return transfer ? `${shows} ${transfer.index}` : shows;
}

test('each transfer of a transaction proves one withdrawal', () => {
  expect(shown([10n], [])).toBe('full 0');
  expect(shown([10n], [[10n, 0]])).toBe('taken');
  expect(shown([10n, 10n], [[10n, 0]])).toBe('full 1');
  expect(shown([10n, 20n], [[10n, 0]])).toBe('taken');
  expect(shown([10n], [], 1)).toBe('taken');
});

test('a claim that names only its transaction uses up one transfer of its amount', () => {
  expect(shown([10n], [[10n]])).toBe('taken');
  expect(shown([10n, 10n], [[10n]])).toBe('full 1');
  expect(shown([10n, 10n], [[10n], [10n, 0]])).toBe('taken');
});

test("parts prove a payment only if none of them is another's", () => {
  expect(shown([5n, 5n], [])).toBe('full 0');
  expect(shown([5n, 5n], [[5n, 1]])).toBe('taken');
  expect(shown([10n, 10n], [[20n, 0]])).toBe('taken');
  expect(shown([9n], [])).toBe('unproven 0');
});

test("a short payment whose place is known keeps its transfer, whatever its neighbour's was", () => {
  expect(shown([9n, 9n], [[10n, 0, 's']], 1)).toBe('unproven 1');
  expect(shown([10n, 9n], [[10n, 0, 's']], 1)).toBe('unproven 1');
  expect(shown([9n], [[10n, 0, 's']], 1)).toBe('taken');
  expect(shown([9n, 9n], [[10n, 1, 's']], 1)).toBe('taken');
  expect(shown([9n, 9n], [[10n, 0, 'another slot']], 1)).toBe('taken');
  expect(shown([9n, 9n], [[10n, 0, 's']])).toBe('taken');
});
