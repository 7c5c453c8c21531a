import type { Runtime } from '../../core/runtime.ts';
import { timeLeft } from '../../core/time.ts';

const FIRST_MS = 100;
const MAX_RETRY_AFTER_MS = 300_000;

/** How long a host that has failed is left alone. */
export class Backoff {
  /** In a row. */
  failures = 0;
  readonly #longestMs: number;
  readonly #runtime: Pick<Runtime, 'clock' | 'random'>;
  #rest = { ms: 0, since: 0 };

  constructor(longestMs: number, runtime: Pick<Runtime, 'clock' | 'random'>) {
    this.#longestMs = longestMs;
    this.#runtime = runtime;
  }

  get remainingMs(): number {
    return timeLeft(this.#rest.ms, this.#rest.since, this.#runtime.clock.now());
  }

  succeeded(): void {
    this.failures = 0;
  }

  failed(retryAfterMs = 0): void {
    const { clock, random } = this.#runtime;
    // Calls that were in flight together fail together, and count once.
    if (this.remainingMs === 0 || this.failures === 0) this.failures += 1;
    const backoffMs = Math.min(FIRST_MS * 2 ** (this.failures - 1), this.#longestMs);
    const askedMs = Math.min(retryAfterMs, MAX_RETRY_AFTER_MS);
    const restMs = Math.max(askedMs, backoffMs * (0.5 + random() / 2));
    this.#rest = { ms: Math.max(this.remainingMs, restMs), since: clock.now() };
  }
}
