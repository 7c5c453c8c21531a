/** What a hosted plan lets one endpoint's caller do. A test or a demo may change it at any time. */
export class Plan {
  /** In any one second. Each call in a batch counts. */
  callsPerSecond = Number.POSITIVE_INFINITY;
  /**
   * `request`: HTTP 429 for a whole request that holds too many, as a proxy does. `call`: an error
   * for each call in a batch that is over, as QuickNode does. Only batches tell them apart.
   */
  refuses: 'request' | 'call' = 'request';
  /** A request without these headers gets a 401. */
  headers: Record<string, string> = {};
  /** Whether replies are compressed for a caller that accepts that. */
  gzip = false;

  readonly counts = { taken: 0, refused: 0 };
  #takenAt: number[] = [];

  /** Counts the calls if all of them fit. */
  admit(calls: number): boolean {
    if (this.callsPerSecond < Number.POSITIVE_INFINITY) {
      const now = performance.now();
      this.#takenAt = this.#takenAt.filter((time) => time > now - 1000);
      if (this.#takenAt.length + calls > this.callsPerSecond) {
        this.counts.refused += calls;
        return false;
      }
      this.#takenAt.push(...Array<number>(calls).fill(now));
    }
    this.counts.taken += calls;
    return true;
  }
}
