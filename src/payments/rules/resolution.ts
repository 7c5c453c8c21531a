import { fromUnits } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import type { Outcome } from '../../core/status.ts';
import type { ApproverSignoff } from '../../events/rules/decision.ts';
import { type Delivery, TRANSFER_TAKEN } from './delivery.ts';
import { UNVERIFIED_APPROVALS } from './verdict.ts';
import {
  AWAITING_SCREENING,
  advance,
  type Change,
  decidedBy,
  type Review,
  release,
  settle,
  type Withdrawal,
} from './withdrawal.ts';

/** An approver's view of a withdrawal in `NEEDS_REVIEW`. `pending` sends it back to the queue. */
export type Resolution = ApproverSignoff & {
  withdrawalId: string;
  reviewId: string;
  outcome: Outcome;
  txHash: string | null;
};

/** What Sluice found when it looked again. */
export interface Recheck {
  mayStillLand: boolean;
  /** The transaction that the approver named, or else the one that Sluice suspects. */
  txHash: string | null;
  delivery: Delivery;
  /** That transaction was made for this withdrawal, or left a wallet unexplained, or neither. */
  origin: 'own' | 'unexplained' | 'other';
  /** What the sender saw arrive. */
  units?: bigint;
}

function refuse(code: string, message: string): { refused: Reason } {
  return { refused: { code, message } };
}

/** The open review, if it is the one named and this approver may resolve it. */
export function reviewToResolve(
  { status, review, createdBy }: Withdrawal,
  { reviewId, actor }: Pick<Resolution, 'reviewId' | 'actor'>,
): Review | { refused: Reason } {
  if (status !== 'NEEDS_REVIEW' || review?.id !== reviewId) {
    return refuse('review_changed', 'That review is not the open one. Read the withdrawal again');
  }
  if (actor !== createdBy) return review;
  return refuse('own_request', 'The key that created a withdrawal cannot decide it');
}

export function resolve(
  withdrawal: Withdrawal,
  resolution: Resolution,
  recheck: Recheck,
  now: number,
): Change | { refused: Reason } {
  const { outcome, actor } = resolution;
  const { txHash, delivery, origin } = recheck;
  const review = reviewToResolve(withdrawal, resolution);
  if ('refused' in review) return review;
  if (recheck.mayStillLand) {
    return refuse('proof_required', 'A transaction that was signed for it can still land');
  }
  if (outcome === 'pending' && withdrawal.slotId !== null) {
    return refuse('proof_required', 'A withdrawal gets another slot only on proof');
  }
  if (outcome === 'paid' && resolution.txHash !== null && delivery.shows === 'taken') {
    return { refused: TRANSFER_TAKEN };
  }
  if (outcome !== 'paid' && delivery.shows === 'full' && origin === 'own') {
    return refuse('contradicts_chain', 'The chain shows that it was paid');
  }

  // Approvals count only towards the same decision.
  const agrees = review.proposal?.outcome === outcome && review.proposal.txHash === txHash;
  const earlier = agrees ? review.approvals.filter((approval) => approval.actor !== actor) : [];
  const approvals = [...earlier, { actor, at: now }];
  const verified = outcome === 'paid' && delivery.shows === 'full' && origin !== 'other';
  const proposal = { outcome, txHash };
  const decided = decidedBy(resolution, withdrawal, { ruling: 'resolve', proposal });
  if (!verified && approvals.length < UNVERIFIED_APPROVALS) {
    const waiting = { ...review, approvals, proposal };
    const patch = { reason: withdrawal.reason, review: waiting };
    return { ...advance(withdrawal, ['NEEDS_REVIEW'], patch, now), ...decided };
  }

  if (outcome === 'pending') {
    // They have seen one transaction. Any other that resembles it gets a review of its own.
    const ruledOut = [...withdrawal.ruledOut, String(review.evidence?.txHash)];
    const patch = { review: null, ruledOut, dueAt: now };
    // Finding that it was not paid is no approval to pay it.
    const change = review.evidence?.unvetted
      ? advance(withdrawal, ['POLICY_REVIEW'], { ...patch, reason: AWAITING_SCREENING }, now)
      : advance(withdrawal, ['HELD'], patch, now);
    return { ...change, ...decided };
  }
  const proof = { slotId: withdrawal.slotId, by: 'review', verified, approvals };
  if (outcome === 'not_paid') {
    const reason = { code: 'resolved_unpaid', message: 'Approvers found that it was not paid' };
    return { ...release(withdrawal, 'FAILED_FINAL', { reason, proof }, now), ...decided };
  }
  const short =
    !verified && recheck.units ? fromUnits(recheck.units, withdrawal.asset.decimals) : null;
  const cited =
    delivery.shows === 'taken'
      ? { proof }
      : { proof: { ...proof, transfer: delivery.transfer }, txHash: txHash ?? withdrawal.txHash };
  const patch = { ...cited, delivered: short ?? withdrawal.amount };
  return { ...settle(withdrawal, patch, now), ...decided };
}
