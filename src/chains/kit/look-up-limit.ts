const SECONDS_QUEUED = 2;
const MOST = 256;

/**
 * Counts the look-ups that a chain's lanes have in flight, one for each payment. A backlog of them
 * is worked off a part at a time, so that it neither holds a lane for long nor crowds out signing.
 */
export class LookUpLimit {
  readonly #endpoints: { readonly callsPerSecond: number };
  #inFlight = 0;

  constructor(endpoints: { readonly callsPerSecond: number }) {
    this.#endpoints = endpoints;
  }

  get size(): number {
    return Math.min(MOST, Math.ceil(SECONDS_QUEUED * this.#endpoints.callsPerSecond));
  }

  get isFull(): boolean {
    return this.#inFlight >= this.size;
  }

  async run<Result>(lookUp: () => Promise<Result>): Promise<Result> {
    this.#inFlight += 1;
    try {
      return await lookUp();
    } finally {
      this.#inFlight -= 1;
    }
  }
}
