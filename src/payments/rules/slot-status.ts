import { invariant, type Reason } from '../../core/errors.ts';
import type { Observation, StoredAttempt } from '../../core/sender.ts';
import type { Status } from '../../core/status.ts';
import { hasElapsed } from '../../core/time.ts';
import { isOverdue, newestAttempt, type Slot, withheldBy } from './slot.ts';
import type { SlotContext } from './slot-context.ts';
import { advance, type Change, type Withdrawal } from './withdrawal.ts';

const BROADCAST_LAG_MS = { eachOtherPayment: 200, most: 3000 };

/** Keeps a withdrawal that has no verdict in step with its slot. */
export function followSlot(
  withdrawal: Withdrawal,
  slot: Slot,
  observation: Observation | null,
  context: SlotContext,
): Change | undefined {
  const landed = slot.attempts.find(({ key }) => key === observation?.inclusion?.key);
  const inBlock = slot.progress === 'included' || slot.progress === 'closed';
  // A review ends with a verdict or a resolution, so an endpoint that wavers cannot undo approvals.
  if (withdrawal.status === 'NEEDS_REVIEW' || (inBlock && !observation)) return undefined;

  const { status, reason } = inBlock
    ? statusInBlock(landed, slot, context)
    : statusOutsideBlock(withdrawal, slot, observation, context);
  const payment =
    landed && landed.kind !== 'drop'
      ? landed
      : slot.attempts.findLast(({ kind, txHash }) => kind !== 'drop' && txHash !== null);
  const txHash = payment?.txHash ?? withdrawal.txHash;
  const same = status === withdrawal.status && reason?.code === withdrawal.reason?.code;
  const deferred =
    (status === 'BROADCASTED' && mayDeferBroadcasted(withdrawal, slot, context)) ||
    (status === 'CONFIRMING' && mayDeferConfirming(withdrawal, slot));
  if ((same || deferred) && txHash === withdrawal.txHash) return undefined;

  invariant(withdrawal.slotId === slot.id, 'a slot moves only its own withdrawals');
  const unannounced = withdrawal.status === 'SUBMITTED' || withdrawal.status === 'PROVIDER_TIMEOUT';
  const path: Status[] =
    unannounced && status === 'CONFIRMING' ? ['BROADCASTED', status] : [status];
  return advance(withdrawal, path, { reason, txHash }, context.now);
}

/** On a fast chain the next write is moments away, and puts `BROADCASTED` in the history anyway. */
function mayDeferBroadcasted(
  { status, reason }: Withdrawal,
  slot: Slot,
  context: SlotContext,
): boolean {
  const { eachOtherPayment, most } = BROADCAST_LAG_MS;
  const payments = context.liveSlots * slot.withdrawalIds.length;
  const lagMs = Math.min((payments - 1) * eachOtherPayment, most);
  const fresh = !hasElapsed(lagMs, slot.storedAt, context.now);
  return fresh && status === 'SUBMITTED' && reason === null;
}

/** Where one confirmation is enough, this would be a write of its own just before the last. */
function mayDeferConfirming({ status, reason }: Withdrawal, { verdictsDue }: Slot): boolean {
  return !!verdictsDue && (status === 'SUBMITTED' || status === 'BROADCASTED') && reason === null;
}

type StatusAndReason = { status: Status; reason: Reason | null };

export const REPLACING: Record<'boost' | 'drop', Reason> = {
  boost: { code: 'boosting', message: 'It is being replaced with a higher fee' },
  drop: {
    code: 'dropping',
    message: 'It is being dropped, and can still land until that is final',
  },
};

function statusInBlock(
  landed: StoredAttempt | undefined,
  slot: Slot,
  { recovering }: SlotContext,
): StatusAndReason {
  if (landed?.kind === 'drop') return { status: 'REPLACED', reason: REPLACING.drop };
  if (recovering && slot.progress === 'closed') {
    const message = 'It did not pay, and nothing is released while its chain is in recovery';
    return { status: 'STUCK', reason: { code: 'in_recovery', message } };
  }
  return { status: 'CONFIRMING', reason: null };
}

function statusOutsideBlock(
  withdrawal: Withdrawal,
  slot: Slot,
  observation: Observation | null,
  { settings: { stuckAfterMs }, now }: SlotContext,
): StatusAndReason {
  const { kind, lastSend, storedAt } = newestAttempt(slot);
  const failedSend = slot.progress === 'unseen' && lastSend?.result !== 'sent' ? lastSend : null;
  const reason = withheldBy(slot)?.reason ?? failedSend?.reason ?? observation?.reason ?? null;

  if (kind !== 'original' && !hasElapsed(stuckAfterMs, storedAt, now)) {
    return { status: 'REPLACED', reason: REPLACING[kind] };
  }
  if (isOverdue(slot, stuckAfterMs, now)) {
    const message = 'It has not been included in the time allowed';
    return {
      status: 'STUCK',
      reason: slot.unboostable ?? reason ?? { code: 'not_included', message },
    };
  }
  if (failedSend?.result === 'unknown') return { status: 'PROVIDER_TIMEOUT', reason };
  if (slot.progress === 'pending') return { status: 'BROADCASTED', reason };
  if (slot.progress === 'awaiting-approval') {
    const message = 'It is waiting for approval at the provider';
    return { status: 'SUBMITTED', reason: reason ?? { code: 'provider_approval', message } };
  }
  // Where no pool can be asked, sending it again is the look-up, and changes no status.
  if (withdrawal.status === 'BROADCASTED' && slot.progress === 'unseen' && !failedSend) {
    return withdrawal;
  }
  // A failed look-up says nothing new about a send that timed out before a restart.
  if (!observation && !lastSend) return withdrawal;
  return { status: 'SUBMITTED', reason };
}
