import { invariant, type Reason } from '../../core/errors.ts';
import { outcomeOf } from '../../core/status.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import {
  amendDeposit,
  type Deposit,
  type DepositChange,
  depositPosting,
  type Refund,
} from './deposit.ts';

export interface DepositAndRefund {
  deposit: Deposit;
  refund: Refund;
}

type WithdrawalEnd = Pick<Withdrawal, 'status' | 'reason'>;

/**
 * It does not depend on the approver's request, so a refund that is ordered again after a restore
 * from backup gets the withdrawal id, and the references, that it had before.
 */
export function withdrawalRequestId(depositId: string, ordinal: number): string {
  return `${depositId}.${ordinal}`;
}

export function verdictOn({ screening }: Refund): 'pending' | 'passed' | 'flagged' {
  if (!screening || screening.verdict === 'pending') return 'pending';
  return screening.verdict === 'clear' ? 'passed' : 'flagged';
}

function transition(
  { deposit, refund }: DepositAndRefund,
  patch: Partial<Refund>,
  now: number,
  status = deposit.status,
): DepositChange {
  return { deposit: amendDeposit(deposit, { status }, now), refund: { ...refund, ...patch } };
}

// A saga may repeat any step, so each move below answers null once the refund is past it.

export function initialise(from: DepositAndRefund, now: number): DepositChange | null {
  return from.refund.status === 'ORDERED' ? transition(from, { status: 'SCREENING' }, now) : null;
}

/** Ends a refund that has moved nothing yet. */
export function refuse(from: DepositAndRefund, reason: Reason, now: number): DepositChange | null {
  if (from.refund.status !== 'ORDERED' && from.refund.status !== 'SCREENING') return null;
  return transition(from, { status: 'FAILED', reason }, now, 'QUARANTINED');
}

export function fund(from: DepositAndRefund, now: number): DepositChange | null {
  const { deposit, refund } = from;
  if (refund.status !== 'SCREENING') return null;
  invariant(verdictOn(refund) === 'passed', 'a refund goes only to a cleared address');
  const posting = depositPosting(deposit, ['refund', 'quarantine', 'refunding'], refund.id);
  return { ...transition(from, { status: 'FUNDED' }, now), postings: [posting] };
}

export function markSent(from: DepositAndRefund, now: number): DepositChange | null {
  return from.refund.status === 'FUNDED' ? transition(from, { status: 'SENT' }, now) : null;
}

export function complete(
  from: DepositAndRefund,
  { status }: WithdrawalEnd,
  now: number,
): DepositChange | null {
  if (from.refund.status !== 'SENT') return null;
  invariant(outcomeOf(status) === 'paid', 'a refund completes only once it is paid');
  return transition(from, { status: 'COMPLETED' }, now, 'REFUNDED');
}

export function compensate(
  from: DepositAndRefund,
  { status, reason }: WithdrawalEnd,
  now: number,
): DepositChange | null {
  const { deposit, refund } = from;
  if (refund.status !== 'SENT') return null;
  invariant(outcomeOf(status) === 'not_paid', 'a refund is reversed only when it cannot be paid');
  const back = depositPosting(deposit, ['refund_reversal', 'refunding', 'quarantine'], refund.id);
  return {
    ...transition(from, { status: 'FAILED', reason }, now, 'QUARANTINED'),
    postings: [back],
  };
}
