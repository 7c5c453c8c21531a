import type { Clock } from '../../core/runtime.ts';

/** A wait is looked at again no later than when it has lasted this many times as long. */
const BACKOFF = 4;
/** Lanes ask at least every ten polls, so what is not asked about for this long has ended. */
const FORGET_AFTER_POLLS = 30;

interface Wait {
  since: number;
  lookedAt: number;
  askedAt: number;
}

/**
 * Shares a chain's repeated look-ups among all that is waited for, so that their cost does not grow
 * with its number. A new wait is looked at promptly, then less and less often, down to its share.
 */
export class PollBudget {
  /** The longest unasked first. */
  readonly #waits = new Map<string, Wait>();
  readonly #gapMs: number;
  readonly #pollMs: number;
  readonly #clock: Clock;

  constructor(looksPerPoll: number, pollMs: number, clock: Clock) {
    this.#gapMs = pollMs / looksPerPoll;
    this.#pollMs = pollMs;
    this.#clock = clock;
  }

  /** Whether to look now. True counts as the look. A lone wait is always due. */
  take(key: string): boolean {
    const now = this.#clock.now();
    const wait = this.#waits.get(key);
    this.#waits.delete(key);
    const shareMs = this.#countOthers(now) * this.#gapMs;
    const { since = now, lookedAt = now } = wait ?? {};
    const pauseMs = Math.min(shareMs, (BACKOFF - 1) * (lookedAt - since));
    const due = Math.abs(now - lookedAt) >= pauseMs;
    this.#waits.set(key, { since, lookedAt: due ? now : lookedAt, askedAt: now });
    return due;
  }

  end(key: string): void {
    this.#waits.delete(key);
  }

  #countOthers(now: number): number {
    const keptMs = FORGET_AFTER_POLLS * this.#pollMs + this.#waits.size * this.#gapMs;
    for (const [key, { askedAt }] of this.#waits) {
      if (Math.abs(now - askedAt) < keptMs) break;
      this.#waits.delete(key);
    }
    return this.#waits.size;
  }
}
