import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Observation, StoredSlot, Verdict } from '../../core/sender.ts';
import type { Head, Standing } from './blocks.ts';
import type { Network } from './network.ts';
import type { Track } from './tracker.ts';
import type { BlockId } from './wire.ts';

/** A slot, with what is known of each of its attempts. */
export interface Watched {
  slot: StoredSlot;
  nonce: number;
  /** In the order of the attempts. */
  tracks: Track[];
  newest: Track;
  /** Null until this look has an answer for it. */
  observation: Observation | null;
}

/** One look at one wallet, as of one head. */
export class Look {
  readonly now: number;
  readonly #standings = { confirmed: new Map<string, Promise<Standing>>(), final: new Map() };

  constructor(
    readonly network: Network,
    readonly wallet: string,
    readonly head: Head,
  ) {
    this.now = network.runtime.clock.now();
  }

  watch(slot: StoredSlot): Watched {
    const tracks = slot.attempts.map(({ key }) => this.network.tracker.track(key, this.now));
    const newest = tracks.at(-1) as Track;
    return { slot, nonce: slot.nonce ?? 0, tracks, newest, observation: null };
  }

  /** Thousands of slots share a few blocks, so each block is judged once. */
  standing(block: BlockId, goal: 'confirmed' | 'final'): Promise<Standing> {
    const known = this.#standings[goal];
    const standing = known.get(block.hash) ?? this.network.blocks.standing(block, this.head, goal);
    known.set(block.hash, standing);
    return standing;
  }

  /** Answers for a slot, and lets the next few looks give the same answer for free. */
  believe(watched: Watched, observation: Observation): void {
    watched.observation = observation;
    watched.newest.belief = { observation, height: this.head.height, at: this.now };
  }
}

export function verdictsFor(
  slot: StoredSlot,
  judge: (payment: Payment) => Verdict,
): Map<string, Verdict> {
  return new Map(slot.payments.map((payment) => [payment.withdrawalId, judge(payment)]));
}

/** What a node cannot say about some slots must not hide what is known of the others. */
export function unlessUnavailable(error: unknown): undefined {
  if (!(error instanceof BackendError)) throw error;
}
