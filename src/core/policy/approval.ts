import type { Reason } from '../errors.ts';
import type { Signoff } from '../event.ts';
import { advance, type Change, release, type Withdrawal } from '../withdrawal.ts';
import { decided, type Policy } from './policy.ts';

export interface Vote extends Signoff {
  ruling: 'approve' | 'reject';
  reviewId: string;
}

const REJECTED: Reason = { code: 'rejected_by_approver', message: 'An approver rejected it' };

/** It takes the quorum to approve, and one approver to reject. Null is an approval repeated. */
export function countVote(
  policy: Policy | undefined,
  withdrawal: Withdrawal,
  { ruling, reviewId, actor, note }: Vote,
  now: number,
): Change | { refused: Reason } | null {
  const { id, status, review, reason } = withdrawal;
  if (status !== 'POLICY_REVIEW' || review?.id !== reviewId) {
    const message =
      status === 'NEEDS_REVIEW'
        ? 'This review is about whether it was paid, and is decided with resolve'
        : 'That review is not the open one. Read the withdrawal again';
    return { refused: { code: 'review_changed', message } };
  }
  if (actor === withdrawal.createdBy) {
    const message = 'The key that created a withdrawal cannot decide it';
    return { refused: { code: 'own_request', message } };
  }
  const signoff = { actor, note };
  const events = [{ ...decided(policy, id, ruling, review.rules ?? []), ...signoff }];
  if (ruling === 'reject') {
    return { ...release(withdrawal, 'REJECTED', { reason: REJECTED }, now), signoff, events };
  }

  if (review.approvals.some((approval) => approval.actor === actor)) return null;
  const approvals = [...review.approvals, { actor, at: now }];
  const change =
    approvals.length < review.required
      ? advance(withdrawal, ['POLICY_REVIEW'], { reason, review: { ...review, approvals } }, now)
      : advance(withdrawal, ['HELD'], { review: null, dueAt: now }, now);
  return { ...change, signoff, events };
}
