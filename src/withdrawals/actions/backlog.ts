import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { countPending } from '../queries.ts';

const RECOUNT_WHEN_FULL_MS = 1000;
const RECOUNT_MS = 30_000;

/** How many withdrawals are open: a recent count, plus what this process has accepted since. */
export class Backlog {
  readonly #context: Context;
  readonly #limit: number;
  #size = 0;
  #countedAt = Number.NEGATIVE_INFINITY;

  constructor(context: Context, limit: number) {
    this.#context = context;
    this.#limit = limit;
  }

  async room(wanted: number): Promise<number> {
    const now = this.#context.clock.now();
    const full = this.#size + wanted > this.#limit;
    if (hasElapsed(full ? RECOUNT_WHEN_FULL_MS : RECOUNT_MS, this.#countedAt, now)) {
      this.#size = await countPending(this.#context.database);
      this.#countedAt = now;
    }
    return this.#limit - this.#size;
  }

  grow(accepted: number): void {
    this.#size += accepted;
  }
}
