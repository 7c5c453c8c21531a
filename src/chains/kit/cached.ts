import type { Clock } from '../../core/runtime.ts';
import { hasElapsed } from '../../core/time.ts';

/** A reading that every lane shares. It is taken on demand, and by one caller at a time. */
export class Cached<Value> {
  readonly #read: () => Promise<Value>;
  readonly #clock: Clock;
  #last: { value: Value; at: number } | undefined;
  #reading: Promise<Value> | undefined;

  constructor(read: () => Promise<Value>, clock: Clock) {
    this.#read = read;
    this.#clock = clock;
  }

  /** The last value, if it is younger than `maxAgeMs`. */
  peek(maxAgeMs: number): Value | undefined {
    const last = this.#last;
    return last && !hasElapsed(maxAgeMs, last.at, this.#clock.now()) ? last.value : undefined;
  }

  async get(maxAgeMs = Number.POSITIVE_INFINITY): Promise<Value> {
    const known = this.peek(maxAgeMs);
    if (known !== undefined) return known;
    // A reading that is under way began before this call, so it is too old for such a caller.
    if (maxAgeMs === 0) await this.#reading;
    this.#reading ??= this.#take().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  async #take(): Promise<Value> {
    const at = this.#clock.now();
    const value = await this.#read();
    this.#last = { value, at };
    return value;
  }
}
