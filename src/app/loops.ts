import type { Logger } from '../core/runtime.ts';
import { describeError } from '../db/errors.ts';
import { Alarm, type Job, type JobHost } from '../db/job.ts';

const FIRST_BACKOFF_MS = 50;

const MAX_BACKOFF_MS = 2000;

/** Runs each job in its own loop, so that one which is slow or failing holds up no other. */
export class Loops implements JobHost {
  readonly #running = new Map<Job, Promise<void>>();
  readonly #stopping = new AbortController();
  readonly #log: Logger;

  constructor(log: Logger) {
    this.#log = log;
  }

  start(job: Job): void {
    this.#running.set(
      job,
      this.#loop(job).finally(() => this.#running.delete(job)),
    );
  }

  /** Lets each job finish the step that it is in. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    for (const job of this.#running.keys()) job.alarm.ring();
    await Promise.all(this.#running.values());
  }

  async #loop(job: Job): Promise<void> {
    for (let failures = 0; !this.#stopping.signal.aborted; ) {
      try {
        const delayMs = await job.step();
        if (delayMs === null) return;
        failures = 0;
        await job.alarm.wait(delayMs);
      } catch (error) {
        this.#log.error({ job: job.name, ...describeError(error) }, 'step failed');
        // The alarm is ignored here, or steady traffic would turn a failure into a tight loop.
        await new Alarm().wait(Math.min(FIRST_BACKOFF_MS * 2 ** failures++, MAX_BACKOFF_MS));
      }
    }
  }
}
