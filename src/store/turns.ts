/** Lets work through one at a time, in order. What has waited `patienceMs` goes regardless. */
export class Turns {
  readonly #patienceMs: number;
  #last: Promise<unknown> = Promise.resolve();

  constructor(patienceMs: number) {
    this.#patienceMs = patienceMs;
  }

  take<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#waitFor(this.#last).then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  async #waitFor(previous: Promise<unknown>): Promise<unknown> {
    if (this.#patienceMs === 0) return;
    if (this.#patienceMs === Number.POSITIVE_INFINITY) return previous;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.#patienceMs);
      void previous.then(resolve).then(() => clearTimeout(timer));
    });
  }
}
