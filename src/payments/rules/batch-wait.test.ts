import { expect, test } from 'vitest';
import { holdWithdrawal, USDC } from '../../../test/support/withdrawals.ts';
import { gather } from './batch-wait.ts';
import type { WithdrawalTerms } from './withdrawal.ts';

const BATCH = { size: 3, coin: false, waitMs: 1000 };

const token = (createdAt: number, terms: Partial<WithdrawalTerms> = {}) =>
  holdWithdrawal({ id: `at ${createdAt}`, asset: USDC, createdAt, ...terms }).withdrawal;

test('full batches go, and the rest wait until their oldest has waited enough', () => {
  const queue = [0, 100, 200, 300, 400].map((at) => token(at));
  expect(gather(queue, BATCH, 500)).toEqual({ ids: new Set(['at 300', 'at 400']), ms: 800 });
  expect(gather(queue, BATCH, 1300).ids.size).toBe(0);
  expect(gather(queue.slice(0, 3), BATCH, 200).ids.size).toBe(0);
});

test('nothing waits that cannot share, or without a wait', () => {
  const coin = holdWithdrawal().withdrawal;
  const queue = [coin, token(0, { alone: true }), token(1, { sourceLaneId: 1 })];
  expect(gather(queue, BATCH, 1).ids.size).toBe(0);
  expect(gather([token(0)], { ...BATCH, waitMs: 0 }, 0).ids.size).toBe(0);
});
