import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../../db/context.ts';
import { readLedgerEnd } from '../queries/closes.ts';

/** Above this, payments could use the time. It is some sixty withdrawals a second. */
const BUSY_POSTINGS_PER_SECOND = 200;

/** So long work takes a twelfth of the time. */
const REST_FACTOR = 11;
const MAX_REST_MS = 10_000;

/** Says how long work that is done in parts should rest after each, to leave payments their speed. */
export class Pace {
  readonly #context: Context;
  #last: { at: number; lastPosting: number } | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  async restAfter(workedMs: number): Promise<number> {
    const [last, now] = [this.#last, await readLedgerEnd(this.#context.database)];
    this.#last = now;
    const isBusy =
      last &&
      (now.lastPosting - last.lastPosting) * 1000 > (now.at - last.at) * BUSY_POSTINGS_PER_SECOND;
    return isBusy ? Math.min(workedMs * REST_FACTOR, MAX_REST_MS) : 0;
  }
}

/** The time that a slow reader takes is no work, and counts as rest. */
export async function* paced<Chunk>(
  context: Context,
  chunks: AsyncIterable<Chunk>,
): AsyncIterable<Chunk> {
  const { clock } = context;
  const pace = new Pace(context);
  let startedAt = clock.now();
  for await (const chunk of chunks) {
    const endedAt = clock.now();
    const restMs = await pace.restAfter(endedAt - startedAt);
    yield chunk;
    const leftMs = Math.min(restMs, endedAt + restMs - clock.now());
    if (leftMs > 0) await sleep(leftMs, undefined, { ref: false });
    startedAt = clock.now();
  }
}
