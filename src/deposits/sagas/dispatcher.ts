import { reasonOf } from '../../core/errors.ts';
import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import {
  countOpenSagas,
  markDispatched,
  recordDispatchError,
  takeDueSagas,
  wakeEndedRefunds,
} from '../queries/sagas.ts';
import type { Runner } from './runner.ts';

const TICK_MS = 1000;
const PER_STEP = 8;
/** A dispatch that was claimed and not finished is made again after this. */
const RETRY_MS = 5000;
/** Every open saga is dispatched this often, which restarts one that its engine has lost. */
const RECHECK_MS = 10 * 60_000;

/** Hands due sagas to the workflow engine, which it opens only once there is a saga to run. */
export class Dispatcher implements Job {
  readonly name = 'sagas';
  readonly alarm = new Alarm();
  readonly #context: Context;
  readonly #engine: string;
  readonly #open: () => Promise<Runner>;
  #runner: Runner | undefined;
  #maintainedAt = Number.NEGATIVE_INFINITY;

  constructor(context: Context, engine: string, open: () => Promise<Runner>) {
    this.#context = context;
    this.#engine = engine;
    this.#open = open;
    context.wakeups.on(TOPICS.sagas, () => this.alarm.ring());
  }

  async step(): Promise<number> {
    try {
      return await this.#dispatch();
    } catch (error) {
      await recordDispatchError(this.#context.database, reasonOf(error));
      throw error;
    }
  }

  /** Call it once its loop has stopped. */
  async close(): Promise<void> {
    await this.#runner?.stop();
  }

  async #dispatch(): Promise<number> {
    const { database, clock } = this.#context;
    if (!this.#runner && (await countOpenSagas(database)).length === 0) return TICK_MS;
    this.#runner ??= await this.#open();
    const runner = this.#runner;

    const now = clock.now();
    if (Math.abs(now - this.#maintainedAt) >= TICK_MS) {
      this.#maintainedAt = now;
      await wakeEndedRefunds(database, now);
      await runner.maintain?.();
    }
    const turn = { now, retryAt: now + RETRY_MS, limit: PER_STEP };
    const due = await takeDueSagas(database, this.#engine, turn);
    await Promise.all(
      due.map(async (saga) => {
        await runner.dispatch(saga);
        await markDispatched(database, saga, now + RECHECK_MS);
      }),
    );
    return due.length === PER_STEP ? 0 : TICK_MS;
  }
}
