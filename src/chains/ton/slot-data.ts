import { invariant } from '../../core/errors.ts';
import type { StoredAttempt, StoredSlot } from '../../core/sender.ts';
import type { Trace } from './trace.ts';

export type SlotData = {
  /** Whose each message is, in the request's order. Settled payments leave the slot, but not this. */
  withdrawalIds: string[];
  validUntil: number;
  /** The block that it was signed after, and the wallet's last transaction by then. */
  signedAfter: { height: number; lt: string };
  landed?: Landed;
};

/** The wallet has run the request. */
export type Landed = {
  height: number;
  transaction: string;
  /** All the coin that left the wallet with it. */
  spent: string;
  /** One for each of `withdrawalIds`. */
  traces: Trace[];
};

/** The chain's time when a request last expired. The next one must be dated later. */
export type LaneMemory = { time: number } | null;

export function dataOf(slot: StoredSlot): SlotData {
  return slot.data as SlotData;
}

export function attemptOf({ attempts: [attempt] }: StoredSlot): StoredAttempt {
  invariant(attempt, 'a slot has an attempt');
  return attempt;
}
