import { setTimeout as sleep } from 'node:timers/promises';

/** Spreads one endpoint's calls evenly, since a burst is refused even when the average is allowed. */
export class Pacer {
  readonly #gapMs: number;
  #turn: Promise<unknown> = Promise.resolve();

  /** Without a rate there is no limit. */
  constructor(requestsPerSecond = Number.POSITIVE_INFINITY) {
    this.#gapMs = 1000 / requestsPerSecond;
  }

  async turn(): Promise<void> {
    if (this.#gapMs < 1) return;
    const turn = this.#turn;
    this.#turn = turn.then(() => sleep(Math.ceil(this.#gapMs)));
    await turn;
  }
}
