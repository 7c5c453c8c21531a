import type { Clock } from '../../core/runtime.ts';
import type { Refusal, Sender } from '../../core/sender.ts';

/** A transaction waits about this long for its turn, which is little of a Solana blockhash's life. */
const QUEUE_MS = 4000;
/** Before anything is known of the endpoint: four seconds of the smallest hosted plans. */
const FIRST_SIZE = 64;
/** Each round of signing has its own reads, so a smaller one is not worth making. */
const SMALLEST_ROUND = 16;
/** What was signed and is still unsent by then was not stored, or its lane has gone. */
const ABANDONED_MS = 30_000;

const BUSY: Omit<Refusal, 'withdrawalId'> = {
  retry: 'next',
  reason: { code: 'lane_busy', message: 'The endpoint has all the transactions that it can take' },
};

/**
 * Lets a chain's lanes sign only as many transactions as its endpoint has lately been sent in a
 * few seconds, so that none expires in the queue. It needs no knowledge of the endpoint's limit.
 */
export class SendWindow {
  readonly #clock: Clock;
  /** By lane: being signed, stored or sent. */
  readonly #unsent = new Map<string, { count: number; at: number }>();
  #sent: { count: number; at: number }[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  limit(sender: Sender): Sender {
    const { address } = sender;
    const hold = (count: number) => this.#unsent.set(address, { count, at: this.#clock.now() });
    return {
      ...sender,
      prepare: async (payments, context) => {
        hold(0);
        const free = this.#free();
        const isTooFew = free < Math.min(payments.length, SMALLEST_ROUND);
        const taken = isTooFew
          ? []
          : payments.slice(0, free * sender.capabilities().paymentsPerSlot);
        const left = payments
          .slice(taken.length)
          .map(({ withdrawalId }) => ({ withdrawalId, ...BUSY }));
        if (taken.length === 0) return { drafts: [], refusals: left };
        hold(Math.min(taken.length, free));
        let signed = 0;
        try {
          const room = Math.min(context.room, free);
          const { drafts, refusals } = await sender.prepare(taken, { ...context, room });
          signed = drafts.length;
          return { drafts, refusals: [...refusals, ...left] };
        } finally {
          hold(signed);
        }
      },
      send: async (slots) => {
        const startedAt = this.#clock.now();
        const results = await sender.send(slots);
        hold(0);
        // Dated by their start, so that sends that took long count for nothing.
        this.#sent = this.#recent(this.#sent, QUEUE_MS);
        const first = slots.filter(
          ({ attempts }, index) => !attempts.at(-1)?.lastSend && results[index]?.result === 'sent',
        );
        this.#sent.push({ count: first.length, at: startedAt });
        return results;
      },
    };
  }

  #free(): number {
    const size = Math.max(FIRST_SIZE, total(this.#recent(this.#sent, QUEUE_MS)));
    return size - total(this.#recent([...this.#unsent.values()], ABANDONED_MS));
  }

  #recent<Entry extends { at: number }>(entries: Entry[], ms: number): Entry[] {
    const now = this.#clock.now();
    return entries.filter(({ at }) => Math.abs(now - at) < ms);
  }
}

function total(entries: readonly { count: number }[]): number {
  return entries.reduce((sum, { count }) => sum + count, 0);
}
