import { largest } from './amount.ts';
import type { Reason } from './errors.ts';
import type { JsonObject } from './json.ts';
import type { Observation, StoredAttempt, StoredSlot } from './sender.ts';
import { hasElapsed } from './time.ts';
import type { Withdrawal } from './withdrawal.ts';

/** A live slot as its lane holds it. */
export interface Slot extends StoredSlot {
  /** Those that are still in the slot, in step with `payments`. */
  withdrawals: readonly Withdrawal[];
  /** How many it was stored with, which is how many share its network fee. */
  size: number;
  /** When the wait towards `stuckAfter` began: when it was stored, or last awaited approval. */
  waitingSince: number;
  /** What the books have already taken from the wallet for it, by asset. */
  booked: Readonly<Record<string, bigint>>;
  /** The rest is the latest that was seen, and is not stored. */
  progress: Observation['progress'];
  height: number | null;
  /** Known once it is closed, though a review may keep it live. */
  networkFee?: bigint;
  /** It closed without using its nonce. A recovery may keep it live after that. */
  nonceUnused?: boolean;
  /** Why its last boost could not be built. */
  unboostable: Reason | null;
}

export interface SlotEnding {
  proof: JsonObject;
  nonceUnused: boolean;
}

export function newestAttempt(slot: StoredSlot): StoredAttempt {
  const attempt = slot.attempts.at(-1);
  if (!attempt) throw new Error('Broken invariant: a slot has an attempt');
  return attempt;
}

/** Sent and not yet in a block, so it takes room in the lane's window. */
export function isOutstanding(slot: Slot): boolean {
  return slot.progress !== 'included' && slot.progress !== 'closed' && !isInReview(slot);
}

function isInReview({ withdrawals }: Slot): boolean {
  return withdrawals.length > 0 && withdrawals.every(({ status }) => status === 'NEEDS_REVIEW');
}

export function isOverdue(slot: Slot, stuckAfterMs: number, now: number): boolean {
  if (!isOutstanding(slot) || slot.progress === 'awaiting-approval') return false;
  return hasElapsed(stuckAfterMs, slot.waitingSince, now);
}

/** Its newest attempt is not known to have arrived, so the nonces after it could not land. */
export function isUnsettled(slot: Slot): boolean {
  return slot.progress === 'unseen' && newestAttempt(slot).lastSend?.result !== 'sent';
}

/** The most that it can still take from its wallet, in base units by asset. */
export function exposureOf(slots: Iterable<Slot>, coin: string): Map<string, bigint> {
  const exposure = new Map<string, bigint>();
  const add = (symbol: string, units: bigint): void => {
    exposure.set(symbol, (exposure.get(symbol) ?? 0n) + units);
  };
  for (const { payments, attempts, networkFee } of slots) {
    for (const { asset, units } of payments) add(asset.symbol, units);
    add(coin, networkFee ?? largest(attempts.map(({ maxFee }) => maxFee)));
  }
  return exposure;
}

/** A guess from stored state, which stands until the slot is next observed. */
export function assumedProgress(withdrawals: readonly Withdrawal[]): Slot['progress'] {
  const status = withdrawals[0]?.status;
  if (status === 'CONFIRMING' || status === 'NEEDS_REVIEW') return 'included';
  if (status === 'BROADCASTED' || status === 'STUCK' || status === 'REPLACED') return 'pending';
  return 'unseen';
}
