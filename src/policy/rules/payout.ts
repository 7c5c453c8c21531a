import { parseAmount, sum } from '../../core/amount.ts';
import { type Approvals, hasQuorum, withApproval } from '../../core/approval.ts';
import type { Reason } from '../../core/errors.ts';
import type { Rules } from './policy.ts';

export const PAYOUT_STATUSES = ['OPEN', 'AWAITING_APPROVAL', 'APPROVED', 'REJECTED'] as const;
export type PayoutStatus = (typeof PAYOUT_STATUSES)[number];

export type PayoutTotal = { asset: string; rows: number; amount: string };

/** Withdrawals that are approved together, by their total. It takes rows while it is open. */
export interface Payout {
  id: string;
  requestId: string;
  note: string | null;
  status: PayoutStatus;
  /** Of the rows that had not ended unpaid when it was submitted. Null until then. */
  totals: PayoutTotal[] | null;
  /** Null where it needed no approver. */
  review: Approvals | null;
  createdBy: string;
  createdAt: number;
  submittedAt: number | null;
}

export function isDecided({ status }: Payout): boolean {
  return status === 'APPROVED' || status === 'REJECTED';
}

/** Why a new withdrawal cannot be taken with the `payoutId` that it has, or lacks. */
export function payoutFault(
  request: { actor: string; payoutId?: string; payoutsOnly?: boolean },
  payout: Payout | undefined,
): Reason | null {
  if (request.payoutId === undefined) {
    const message = 'This key may make withdrawals only as rows of a payout';
    return request.payoutsOnly ? { code: 'payout_required', message } : null;
  }
  if (payout?.createdBy !== request.actor) {
    return { code: 'unknown_payout', message: 'This key has made no payout with that id' };
  }
  if (payout.status === 'OPEN') return null;
  return {
    code: 'payout_closed',
    message: `The payout is ${payout.status}, and takes no more rows`,
  };
}

/** `earlier` are its maker's payouts that nobody approved, so that splitting a file gains nothing. */
export function submitted(
  payout: Payout,
  { totals, earlier }: { totals: PayoutTotal[]; earlier: readonly PayoutTotal[] },
  rules: Rules | undefined,
  now: number,
): Payout {
  const large = totals.some(({ asset }) => {
    const same = [...totals, ...earlier].filter((total) => total.asset === asset);
    const total = sum(same.map(({ amount }) => parseAmount(amount) ?? 0n));
    return total > (rules?.payoutAbove?.get(asset) ?? total);
  });
  const review = large && rules ? { required: rules.approvalQuorum, approvals: [] } : null;
  const status = review ? 'AWAITING_APPROVAL' : 'APPROVED';
  return { ...payout, status, totals, review, submittedAt: now };
}

/** Its maker may withdraw it, and never approve it. A vote repeated changes nothing. */
export function countPayoutVote(
  payout: Payout,
  { ruling, actor }: { ruling: 'approve' | 'reject'; actor: string },
  now: number,
): Payout | { refused: Reason } {
  const { status, review } = payout;
  const refused = (code: string, message: string): { refused: Reason } => ({
    refused: { code, message },
  });
  if (status === (ruling === 'approve' ? 'APPROVED' : 'REJECTED')) return payout;
  if (isDecided(payout)) return refused('already_decided', `It is ${status}`);
  if (ruling === 'reject') return { ...payout, status: 'REJECTED' };
  if (actor === payout.createdBy)
    return refused('own_request', 'The key that made a payout cannot approve it');
  if (!review) return refused('payout_open', 'It has not been submitted, and may get more rows');
  const counted = withApproval(review, actor, now);
  if (counted === review) return payout;
  return { ...payout, review: counted, status: hasQuorum(counted) ? 'APPROVED' : status };
}

/** Those that would count. */
export function possibleVotes(payout: Payout, actor: string): ('approve' | 'reject')[] {
  return (['approve', 'reject'] as const).filter((ruling) => {
    const after = countPayoutVote(payout, { ruling, actor }, payout.createdAt);
    return after !== payout && !('refused' in after);
  });
}
