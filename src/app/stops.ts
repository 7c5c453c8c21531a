import type { Logger } from '../core/runtime.ts';
import { describeError } from '../db/errors.ts';

/** What has been started. It stops in the reverse order, and one that fails holds up no other. */
export class Stops {
  readonly #stops: (() => unknown)[] = [];
  readonly #log: Logger;

  constructor(log: Logger) {
    this.#log = log;
  }

  add(stop: () => unknown): void {
    this.#stops.push(stop);
  }

  async run(): Promise<void> {
    for (const stop of this.#stops.splice(0).reverse()) {
      try {
        await stop();
      } catch (error) {
        this.#log.warn(describeError(error), 'a part did not stop cleanly');
      }
    }
  }
}
