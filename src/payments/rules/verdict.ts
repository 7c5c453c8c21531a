import { formatUnits, fromUnits } from '../../core/amount.ts';
import type { Observation, UnpaidCause, Verdict } from '../../core/sender.ts';
import type { Status, UnpaidStatus } from '../../core/status.ts';
import { normalized } from './delivery.ts';
import { isMeantFor } from './replacement.ts';
import type { Slot } from './slot.ts';
import type { SlotContext } from './slot-context.ts';
import {
  advance,
  type Change,
  openReview,
  release,
  settle,
  type Withdrawal,
} from './withdrawal.ts';

/** A withdrawal that has provably failed in this many slots fails for good. */
const MAX_SLOTS = 20;

/** What Sluice cannot verify takes this many approvers. */
export const UNVERIFIED_APPROVALS = 2;

/** The longest that a queued withdrawal is put off. */
export const MAX_RETRY_POLLS = 64;

const RETRIES: Partial<Record<UnpaidCause, Status>> = {
  lapsed: 'FAILED_RETRYABLE',
  'insufficient-gas': 'WAITING_FOR_GAS',
  'insufficient-liquidity': 'WAITING_FOR_LIQUIDITY',
};

const ENDINGS: Partial<Record<UnpaidCause, UnpaidStatus>> = {
  dropped: 'DROPPED',
  rejected: 'PROVIDER_REJECTED',
  cancelled: 'CANCELLED',
};

interface Context extends SlotContext {
  slot: Slot;
  observation: Observation | null;
}

export function applyVerdict(
  withdrawal: Withdrawal,
  verdict: Verdict,
  context: Context,
): Change | undefined {
  const { slot, observation, now } = context;
  if (verdict.kind === 'unclear') return review(withdrawal, verdict, now);

  const proof = Object.assign({}, verdict.proof, { slotId: slot.id });
  if (verdict.kind === 'delivered') {
    const paid = { ...proof, transfer: normalized(verdict.transfer) };
    const { amount, fee, asset } = withdrawal;
    const { txHash, withheld = 0n, unmoved = 0n } = verdict;
    const moved = amount - fromUnits(unmoved, asset.decimals);
    const delivered = moved - fromUnits(withheld, asset.decimals);
    const patch = { txHash, debited: moved + fee, delivered, proof: paid };
    return settle(withdrawal, patch, now);
  }

  const { cause, reason } = verdict;
  const drops = slot.attempts.filter(({ kind }) => kind === 'drop');
  const dropping = drops.some((drop) => isMeantFor(drop, withdrawal.id));
  const byDrop = cause === 'dropped' || cause === 'cancelled';
  const displaced = byDrop && drops.length > 0 && !dropping;
  const retry = RETRIES[displaced ? 'lapsed' : cause];
  const pastSlotIds = [...withdrawal.pastSlotIds, slot.id];
  const walletFaults = withdrawal.walletFaults + (verdict.walletFault ? 1 : 0);
  if (retry && !dropping && pastSlotIds.length - walletFaults < MAX_SLOTS) {
    const polls = Math.min(2 ** withdrawal.pastSlotIds.length, MAX_RETRY_POLLS);
    const dueAt = now + polls * context.settings.pollIntervalMs;
    const unslotted = { slotId: null, laneId: null, txHash: null, review: null, pastSlotIds };
    const patch = { ...unslotted, walletFaults, reason, proof, dueAt };
    return advance(withdrawal, [retry], patch, now);
  }

  // An operator asked for it not to be paid, so a slot that lapsed meanwhile is not tried again.
  if (retry && dropping) return release(withdrawal, 'DROPPED', { reason, proof }, now);
  if (retry) {
    const message = `It failed ${MAX_SLOTS} times. The last: ${reason.message}`;
    const exhausted = { code: 'retries_exhausted', message };
    return release(withdrawal, 'FAILED_FINAL', { reason: exhausted, proof }, now);
  }
  const debited = cause === 'failed' && context.settings.keepFeeOnFailure ? withdrawal.fee : 0n;
  const landed = slot.attempts.find(({ key }) => key === observation?.inclusion?.key);
  const txHash = (landed?.kind !== 'drop' && landed?.txHash) || withdrawal.txHash;
  const patch = { reason, proof, debited, txHash };
  return release(withdrawal, ENDINGS[cause] ?? 'FAILED_FINAL', patch, now);
}

function review(
  withdrawal: Withdrawal,
  { reason, evidence, units }: Extract<Verdict, { kind: 'unclear' }>,
  now: number,
): Change | undefined {
  if (withdrawal.status === 'NEEDS_REVIEW' && withdrawal.reason?.code === reason.code) {
    return undefined;
  }
  const arrived = units === undefined ? undefined : formatUnits(units, withdrawal.asset.decimals);
  const opened = openReview(withdrawal, UNVERIFIED_APPROVALS, { ...evidence, arrived });
  return advance(withdrawal, ['NEEDS_REVIEW'], { reason, review: opened }, now);
}
