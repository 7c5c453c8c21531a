import type { Clock } from '../../core/runtime.ts';

const DOUBLES_IN_MS = 300_000;

/** The most that an endpoint takes at once, such as calls in a batch, learnt from its refusals. */
export class SizeLimit {
  readonly #largest: number;
  readonly #clock: Clock;
  #learnt: { size: number; at: number } | undefined;

  constructor(largest: number, clock: Clock) {
    this.#largest = largest;
    this.#clock = clock;
  }

  /** It grows back slowly, since plans change and a refusal may have had another cause. */
  get size(): number {
    if (!this.#learnt) return this.#largest;
    const doublings = Math.floor(Math.abs(this.#clock.now() - this.#learnt.at) / DOUBLES_IN_MS);
    return Math.min(this.#largest, this.#learnt.size * 2 ** doublings);
  }

  /** Whether refusals hold it below what Sluice would ask for. */
  get isLearnt(): boolean {
    return this.size < this.#largest;
  }

  /** For when the refusals prove to have been of the caller, and not of the size. */
  forget(): void {
    this.#learnt = undefined;
  }

  refused(size: number): void {
    const half = Math.max(1, Math.floor(size / 2));
    this.#learnt = { size: Math.min(half, this.size), at: this.#clock.now() };
  }
}
