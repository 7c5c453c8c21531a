/**
 * Lets so much work through at a time, in order. Work that has run for `turnMs` is taken to be
 * blocked, and goes on without keeping its place. A long queue of quick work is never let in at once.
 */
export class Turns {
  readonly #turnMs: number;
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(width: number, turnMs = Number.POSITIVE_INFINITY) {
    this.#free = width;
    this.#turnMs = turnMs;
  }

  async take<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free -= 1;
    else await new Promise<void>((resolve) => this.#waiting.add(resolve));
    let over = false;
    const end = (): void => {
      if (!over) this.#passOn();
      over = true;
    };
    const timer = Number.isFinite(this.#turnMs) ? setTimeout(end, this.#turnMs) : undefined;
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      end();
    }
  }

  #passOn(): void {
    const [next] = this.#waiting;
    if (next && this.#waiting.delete(next)) next();
    else this.#free += 1;
  }
}
