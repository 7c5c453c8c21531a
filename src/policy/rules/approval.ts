import { REJECTED_BY_APPROVER } from '../../core/approval.ts';
import type { Reason } from '../../core/errors.ts';
import type { ApproverSignoff } from '../../events/rules/decision.ts';
import type { GateFacts } from '../../payments/rules/gate.ts';
import { IN_RECOVERY } from '../../payments/rules/recovery.ts';
import {
  advance,
  type Change,
  decidedBy,
  release,
  type Withdrawal,
} from '../../payments/rules/withdrawal.ts';
import { blockViolation } from './instant.ts';
import { decisionEvent, type Policy, type Rule } from './policy.ts';

export interface Vote extends ApproverSignoff {
  ruling: 'approve' | 'reject';
  reviewId: string;
}

const POSSIBLY_PAID: Reason = {
  code: 'possibly_paid',
  message: 'It resembles an unexplained payment, and is about to go to NEEDS_REVIEW',
};

/** `countVote`, unless something that no approver can overrule stands in the way. */
export function decideVote(
  policy: Policy | undefined,
  withdrawal: Withdrawal,
  { recovering, suspect, userBlocked }: GateFacts,
  vote: Vote,
  now: number,
): Change | { refused: Reason } | null {
  const change = countVote(policy, withdrawal, vote, now);
  if (!change || 'refused' in change) return change;
  if (vote.ruling === 'reject') {
    if (recovering) return { refused: IN_RECOVERY };
    return suspect ? { refused: POSSIBLY_PAID } : change;
  }
  const block = blockViolation(policy, withdrawal, userBlocked);
  if (!block) return change;
  const message = `${block.reason.message}. No approval overrides a block: lift it first`;
  return { refused: { code: block.reason.code, message } };
}

/** It takes the quorum to approve, and one approver to reject. Null is an approval repeated. */
export function countVote(
  policy: Policy | undefined,
  withdrawal: Withdrawal,
  vote: Vote,
  now: number,
): Change | { refused: Reason } | null {
  const { ruling, reviewId, actor } = vote;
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
  const { signoff, decision } = decidedBy(vote, withdrawal, { ruling });
  const events = [
    { ...decisionEvent(policy, id, ruling, (review.rules ?? []) as Rule[]), ...signoff },
  ];
  if (ruling === 'reject') {
    return {
      ...release(withdrawal, 'REJECTED', { reason: REJECTED_BY_APPROVER }, now),
      signoff,
      decision,
      events,
    };
  }

  if (review.approvals.some((approval) => approval.actor === actor)) return null;
  const approvals = [...review.approvals, { actor, at: now }];
  const change =
    approvals.length < review.required
      ? advance(withdrawal, ['POLICY_REVIEW'], { reason, review: { ...review, approvals } }, now)
      : advance(withdrawal, ['HELD'], { review: null, dueAt: now }, now);
  return { ...change, signoff, decision, events };
}
