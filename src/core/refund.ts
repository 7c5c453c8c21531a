import { amendDeposit, type Deposit, type DepositChange, depositPosting } from './deposit.ts';
import { invariant, type Reason } from './errors.ts';
import type { Destination } from './payment.ts';
import type { Screened } from './screening.ts';
import { outcomeOf } from './status.ts';
import type { Withdrawal } from './withdrawal.ts';

export const REFUND_STATUSES = [
  'ORDERED',
  'SCREENING',
  'FUNDED',
  'SENT',
  'COMPLETED',
  'FAILED',
] as const;
export type RefundStatus = (typeof REFUND_STATUSES)[number];

/** One try at sending a quarantined deposit back. */
export interface Refund {
  /** Derived from the request's id. */
  id: string;
  requestId: string;
  depositId: string;
  /** Counts the deposit's refunds from 1. */
  ordinal: number;
  destination: Destination;
  /** The destination's canonical address. */
  recipient: string;
  /** Known from the start. The withdrawal itself exists only once the refund is funded. */
  withdrawalId: string;
  status: RefundStatus;
  reason: Reason | null;
  screening: Screened | null;
  orderedBy: string;
  createdAt: number;
}

export interface Refunding {
  deposit: Deposit;
  refund: Refund;
}

type Ending = Pick<Withdrawal, 'status' | 'reason'>;

/**
 * It owes nothing to the approver's own request, so a refund that is ordered again after a restore
 * from backup gets the withdrawal id, and the references, that it had before.
 */
export function withdrawalRequestId(depositId: string, ordinal: number): string {
  return `${depositId}.${ordinal}`;
}

export function verdictOn({ screening }: Refund): 'pending' | 'passed' | 'flagged' {
  if (!screening || screening.verdict === 'pending') return 'pending';
  return screening.verdict === 'clear' ? 'passed' : 'flagged';
}

function moved(
  { deposit, refund }: Refunding,
  patch: Partial<Refund>,
  now: number,
  status = deposit.status,
): DepositChange {
  return { deposit: amendDeposit(deposit, { status }, now), refund: { ...refund, ...patch } };
}

// A saga may repeat any step, so each move below answers null once the refund is past it.

export function initialise(from: Refunding, now: number): DepositChange | null {
  return from.refund.status === 'ORDERED' ? moved(from, { status: 'SCREENING' }, now) : null;
}

/** Ends a refund that has moved nothing yet. */
export function refuse(from: Refunding, reason: Reason, now: number): DepositChange | null {
  if (from.refund.status !== 'ORDERED' && from.refund.status !== 'SCREENING') return null;
  return moved(from, { status: 'FAILED', reason }, now, 'QUARANTINED');
}

export function fund(from: Refunding, now: number): DepositChange | null {
  const { deposit, refund } = from;
  if (refund.status !== 'SCREENING') return null;
  invariant(verdictOn(refund) === 'passed', 'a refund goes only to a cleared address');
  const posting = depositPosting(deposit, ['refund', 'quarantine', 'refunding'], refund.id);
  return { ...moved(from, { status: 'FUNDED' }, now), postings: [posting] };
}

export function markSent(from: Refunding, now: number): DepositChange | null {
  return from.refund.status === 'FUNDED' ? moved(from, { status: 'SENT' }, now) : null;
}

export function complete(from: Refunding, { status }: Ending, now: number): DepositChange | null {
  if (from.refund.status !== 'SENT') return null;
  invariant(outcomeOf(status) === 'paid', 'a refund completes only once it is paid');
  return moved(from, { status: 'COMPLETED' }, now, 'REFUNDED');
}

export function compensate(
  from: Refunding,
  { status, reason }: Ending,
  now: number,
): DepositChange | null {
  const { deposit, refund } = from;
  if (refund.status !== 'SENT') return null;
  invariant(outcomeOf(status) === 'not_paid', 'a refund is reversed only when it cannot be paid');
  const back = depositPosting(deposit, ['refund_reversal', 'refunding', 'quarantine'], refund.id);
  return { ...moved(from, { status: 'FAILED', reason }, now, 'QUARANTINED'), postings: [back] };
}
