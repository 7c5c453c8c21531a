import type { Reason } from '../../core/errors.ts';
import type { Change, Withdrawal } from './withdrawal.ts';

/** Who may not be paid. It is asked again before each attempt, since a block can come at any time. */
export interface Blocks {
  /** Null if neither the user nor the address is blocked. */
  reasonAgainst(withdrawal: Withdrawal, userBlocked: boolean): Reason | null;
  /** Takes a queued withdrawal out of the queue if it is blocked. */
  sendToReview(withdrawal: Withdrawal, userBlocked: boolean, now: number): Change | undefined;
}
