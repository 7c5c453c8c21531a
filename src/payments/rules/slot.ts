import { largest, sum } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Observation, Obstacle, StoredAttempt, StoredSlot } from '../../core/sender.ts';
import { hasElapsed } from '../../core/time.ts';
import type { Withdrawal } from './withdrawal.ts';

/** A live slot as its lane holds it. */
export interface Slot extends StoredSlot {
  /** Those that are still in the slot, in step with `payments`. */
  withdrawals: readonly Withdrawal[];
  /** Those that it was stored with, which share its network fee. */
  withdrawalIds: readonly string[];
  /** When the wait towards `stuckAfter` began: when it was stored, or last awaited approval. */
  waitingSince: number;
  /** What the books have already taken from the wallet for it, by asset, less what it collected. */
  booked: Readonly<Record<string, bigint>>;
  /** The rest is the latest that was seen, and is not stored. */
  progress: Observation['progress'];
  height: number | null;
  /** Its withdrawals' statuses may lag, since the next watch should end it. */
  verdictsDue?: true;
  /** The backend has had its newest attempt, so sending that again lets out nothing new. */
  arrived: boolean;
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

/** Stored and not yet in a block. */
export function isOutstanding(slot: Slot): boolean {
  return slot.progress !== 'included' && slot.progress !== 'closed' && !isInReview(slot);
}

function isInReview({ withdrawals }: Slot): boolean {
  return withdrawals.length > 0 && withdrawals.every(({ status }) => status === 'NEEDS_REVIEW');
}

/** What keeps its newest attempt from being sent. */
export function withheldBy(slot: Slot): Obstacle | undefined {
  return slot.arrived ? undefined : newestAttempt(slot).withheld;
}

/** It takes room in the window, and can be stuck. One that is withheld does only if it has a nonce. */
export function holdsUpLane(slot: Slot): boolean {
  return isOutstanding(slot) && (slot.nonce !== null || !withheldBy(slot));
}

export function isOverdue(slot: Slot, stuckAfterMs: number, now: number): boolean {
  if (!holdsUpLane(slot) || slot.progress === 'awaiting-approval') return false;
  return hasElapsed(stuckAfterMs, slot.waitingSince, now);
}

/** Its newest attempt is not known to have arrived, so the nonces after it could not land. */
export function leavesNonceGap(slot: Slot): boolean {
  return slot.progress === 'unseen' && newestAttempt(slot).lastSend?.result !== 'sent';
}

/** The most that it can still take from its wallet, in base units by asset. */
export function exposureOf(slots: Iterable<Slot>, coin: string): Map<string, bigint> {
  const exposure = new Map<string, bigint>();
  const add = (symbol: string, units: bigint): void => {
    exposure.set(symbol, (exposure.get(symbol) ?? 0n) + units);
  };
  for (const { payments, attempts, networkFee } of slots) {
    for (const { asset, units, source } of payments) if (!source) add(asset.symbol, units);
    add(coin, networkFee ?? largest(attempts.map(({ maxFee }) => maxFee)));
  }
  return exposure;
}

/** The most of an asset that they can still bring into their wallet, at the ledger's scale. */
export function beingCollected(slots: readonly Slot[], symbol: string): bigint {
  const collections = slots.flatMap(({ withdrawals }) =>
    withdrawals.filter(({ source, asset }) => source && asset.symbol === symbol),
  );
  return sum(collections.map(({ amount }) => amount));
}

/** A guess from stored state, which stands until the slot is next observed. */
export function assumedProgress(
  withdrawals: readonly Withdrawal[],
  attempts: readonly StoredAttempt[],
): Slot['progress'] {
  const status = withdrawals[0]?.status;
  if (status === 'CONFIRMING' || status === 'NEEDS_REVIEW') return 'included';
  if (status === 'BROADCASTED' || status === 'STUCK' || status === 'REPLACED') return 'pending';
  // A provider may have ended the request since, and freed its id for a resend to pay again.
  return attempts.at(-1)?.providerId ? 'queued' : 'unseen';
}

/** What stored state shows of `Slot.arrived`. A status says nothing of a replacement. */
export function isKnownToHaveArrived(
  withdrawals: readonly Withdrawal[],
  attempts: readonly StoredAttempt[],
): boolean {
  if (attempts.at(-1)?.providerId) return true;
  const wasSeen = ({ status, reason }: Withdrawal): boolean =>
    (status === 'BROADCASTED' && reason === null) || status === 'CONFIRMING';
  return attempts.length === 1 && withdrawals.some(wasSeen);
}
