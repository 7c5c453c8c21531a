import { fromUnits, sum, toUnits } from './amount.ts';
import type { Receipt } from './chain.ts';
import type { Reason } from './errors.ts';
import type { Signoff } from './event.ts';
import { WAITS } from './policy/vetting.ts';
import type { Outcome } from './status.ts';
import { UNVERIFIED_APPROVALS } from './verdict.ts';
import { advance, type Change, release, settle, type Withdrawal } from './withdrawal.ts';

/** An approver's view of a withdrawal in `NEEDS_REVIEW`. `pending` sends it back to the queue. */
export type Resolution = Signoff & {
  withdrawalId: string;
  reviewId: string;
  outcome: Outcome;
  txHash: string | null;
};

/** What Sluice found when it looked again. */
export interface SecondLook {
  mayStillLand: boolean;
  /** The transaction that the approver named, or else the one that Sluice suspects. */
  receipt: Receipt | null;
  /** That transaction is certainly this withdrawal's, or is not counted for any other. */
  attribution: 'own' | 'unclaimed' | 'taken';
  /** What the sender saw arrive. */
  units?: bigint;
}

export function resolve(
  withdrawal: Withdrawal,
  resolution: Resolution,
  look: SecondLook,
  now: number,
): Change | { refused: Reason } {
  const { review } = withdrawal;
  const { outcome, txHash, actor, note } = resolution;
  const refuse = (code: string, message: string): { refused: Reason } => ({
    refused: { code, message },
  });
  if (withdrawal.status !== 'NEEDS_REVIEW' || review?.id !== resolution.reviewId) {
    return refuse('review_changed', 'That review is not the open one. Read the withdrawal again');
  }
  if (actor === withdrawal.createdBy) {
    return refuse('own_request', 'The key that created a withdrawal cannot decide it');
  }
  if (look.mayStillLand) {
    return refuse('proof_required', 'A transaction that was signed for it can still land');
  }
  if (outcome === 'pending' && withdrawal.slotId !== null) {
    return refuse('proof_required', 'A withdrawal gets another slot only on proof');
  }
  const delivers = isFullDelivery(withdrawal, look.receipt);
  if (outcome !== 'paid' && delivers && look.attribution === 'own') {
    return refuse('contradicts_chain', 'The chain shows that it was paid');
  }

  // Approvals count only towards the same decision.
  const agrees = review.proposal?.outcome === outcome && review.proposal.txHash === txHash;
  const earlier = agrees ? review.approvals.filter((approval) => approval.actor !== actor) : [];
  const approvals = [...earlier, { actor, at: now }];
  const verified = outcome === 'paid' && delivers && look.attribution !== 'taken';
  const signoff = { actor, note };
  if (!verified && approvals.length < UNVERIFIED_APPROVALS) {
    const waiting = { ...review, approvals, proposal: { outcome, txHash } };
    const patch = { reason: withdrawal.reason, review: waiting };
    return { ...advance(withdrawal, ['NEEDS_REVIEW'], patch, now), signoff };
  }

  if (outcome === 'pending') {
    // They have seen one transaction. Any other that resembles it gets a review of its own.
    const ruledOut = [...withdrawal.ruledOut, String(review.evidence?.txHash)];
    const patch = { review: null, ruledOut, dueAt: now };
    // Finding that it was not paid is no approval to pay it.
    const change = review.evidence?.unvetted
      ? advance(withdrawal, ['POLICY_REVIEW'], { ...patch, reason: WAITS.screening }, now)
      : advance(withdrawal, ['HELD'], patch, now);
    return { ...change, signoff };
  }
  const proof = { slotId: withdrawal.slotId, by: 'review', verified, approvals };
  if (outcome === 'not_paid') {
    const reason = { code: 'resolved_unpaid', message: 'Approvers found that it was not paid' };
    return { ...release(withdrawal, 'FAILED_FINAL', { reason, proof }, now), signoff };
  }
  const short = !verified && look.units ? fromUnits(look.units, withdrawal.asset.decimals) : null;
  const patch = {
    proof,
    txHash: txHash ?? withdrawal.txHash,
    delivered: short ?? withdrawal.amount,
  };
  return { ...settle(withdrawal, patch, now), signoff };
}

function isFullDelivery(
  { amount, asset, destination }: Withdrawal,
  receipt: Receipt | null,
): boolean {
  if (receipt?.state !== 'final' || !receipt.succeeded) return false;
  const credited = receipt.transfers.filter(
    ({ memo }) => destination.memo === null || memo === destination.memo,
  );
  const units = toUnits(amount, asset.decimals);
  return (
    credited.some((one) => one.units === units) || sum(credited.map((one) => one.units)) === units
  );
}
