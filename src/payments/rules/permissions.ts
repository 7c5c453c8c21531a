import type { Capabilities } from '../../core/sender.ts';
import type { Pause } from './lane.ts';
import type { Slot } from './slot.ts';
import { isUrgent, type Withdrawal } from './withdrawal.ts';

/** What a worker knows of a lane that it holds, as of its last reading of the roster. */
export interface Assignment {
  pausedByOperator: boolean;
  hasCommands: boolean;
  /** Some lane of its chain has been checked. */
  peerChecked: boolean;
  /** Every reachable lane of its chain has been checked. */
  chainChecked: boolean;
  /** This process has more than its share, and this lane is one to give up. */
  surplus: boolean;
}

/** `excused`: it failed while other lanes of its chain passed, so they no longer wait for it. */
export type CheckResult = 'pending' | 'excused' | 'passed';

export interface LaneFacts {
  /** Undefined once another process has the lane. */
  assignment: Assignment | undefined;
  check: CheckResult;
  pauses: readonly Pause[];
  fundsKnown: boolean;
  signerOpen: boolean;
}

/** The payments that a lane opens slots for. */
export type Accepts = 'all' | 'urgent' | 'none';

/** What a lane may do next. The gate has the last word on each attempt, in its commit. */
export interface Permissions {
  lease: 'keep' | 'hand-over' | 'lost';
  /** Settle, release, reconcile, run commands, and resend what the backend has had. */
  watch: boolean;
  /** Send a stored attempt that the backend is not known to have had. */
  sendNew: boolean;
  /** Boost and drop by itself. */
  replace: boolean;
  /** Null while the router must not count on it at all. */
  accepts: Accepts | null;
}

export function permissionsOf(facts: LaneFacts): Permissions {
  const { assignment, check, pauses, fundsKnown, signerOpen } = facts;
  const lease = !assignment ? 'lost' : assignment.surplus ? 'hand-over' : 'keep';
  const watch = lease === 'keep' && check === 'passed';
  // After a restore, any lane of the chain may hold the evidence that this was paid already.
  const sendNew = watch && assignment?.chainChecked === true;
  const sign = sendNew && signerOpen;
  return {
    lease,
    watch,
    sendNew,
    replace: sign && !pauses.includes('operator'),
    accepts: sign && fundsKnown ? acceptedWhile(pauses) : null,
  };
}

/** A resend that may sign lets out something new, whatever the backend has had. */
export function mayResend(
  { arrived }: Pick<Slot, 'arrived'>,
  { sendNew }: Permissions,
  { signsAtSend }: Pick<Capabilities, 'signsAtSend'>,
): boolean {
  return sendNew || (arrived && !signsAtSend);
}

export function isAccepted(withdrawal: Withdrawal, accepts: Accepts | null): boolean {
  return accepts === 'all' || (accepts === 'urgent' && isUrgent(withdrawal));
}

/** Behind a gap no nonce can land, however urgent. */
function acceptedWhile(pauses: readonly Pause[]): Accepts {
  if (pauses.length === 0) return 'all';
  return pauses.includes('gap') ? 'none' : 'urgent';
}
