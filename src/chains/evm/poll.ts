import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Observation, StoredSlot, Verdict } from '../../core/sender.ts';
import type { Head } from './blocks.ts';
import type { BlockStatus, Goal } from './confirmations.ts';
import type { Network } from './network.ts';
import type { NonceFinder } from './nonce-finder.ts';
import type { BlockId } from './replies.ts';
import type { Tracked } from './tracker.ts';

/** A slot, with what is known of each of its attempts. */
export interface PolledSlot {
  slot: StoredSlot;
  nonce: number;
  /** In the order of the attempts. */
  tracks: Tracked[];
  newest: Tracked;
  /** Null until this poll has an answer for it. */
  observation: Observation | null;
}

/** One poll of one wallet, as of one head. */
export class Poll {
  readonly now: number;
  readonly #statuses = new Map<string, Promise<BlockStatus>>();

  constructor(
    readonly network: Network,
    readonly wallet: string,
    readonly nonceFinder: NonceFinder,
    readonly head: Head,
  ) {
    this.now = network.runtime.clock.now();
  }

  watch(slot: StoredSlot): PolledSlot {
    const tracks = slot.attempts.map(({ key }) => this.network.tracker.track(key, this.now));
    const newest = tracks.at(-1) as Tracked;
    return { slot, nonce: slot.nonce ?? 0, tracks, newest, observation: null };
  }

  /** Thousands of slots share a few blocks, so each block is asked about once. */
  statusOf(block: BlockId, goal: Goal): Promise<BlockStatus> {
    const key = goal + block.hash;
    const status = this.#statuses.get(key) ?? this.network.confirmations.statusOf(block, goal);
    this.#statuses.set(key, status);
    return status;
  }

  /** Answers for a slot, and lets the next few polls give the same answer for free. */
  answer(polled: PolledSlot, observation: Observation): void {
    polled.observation = observation;
    polled.newest.lastObserved = { observation, height: this.head.height, at: this.now };
  }
}

export function verdictsFor(
  slot: StoredSlot,
  verdictOn: (payment: Payment) => Verdict,
): Map<string, Verdict> {
  return new Map(slot.payments.map((payment) => [payment.withdrawalId, verdictOn(payment)]));
}

/** What a node cannot say about some slots must not hide what is known of the others. */
export function unlessUnavailable(error: unknown): undefined {
  if (!(error instanceof BackendError)) throw error;
}
