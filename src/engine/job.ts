import type { Logger } from '../core/runtime.ts';
import { describe } from './context.ts';

const FIRST_BACKOFF_MS = 50;
const MAX_BACKOFF_MS = 2000;

/** Background work. A loop calls `step` in production, and a simulation calls it from a seed. */
export interface Job {
  readonly name: string;
  /** Rung when there is work that should not wait. */
  readonly alarm: Alarm;
  /** Does some work. Returns the milliseconds until it wants to go on, or null when it is done. */
  step(): Promise<number | null>;
}

/** Where jobs run. */
export interface JobHost {
  start(job: Job): void;
}

export class Alarm {
  #rung = false;
  #wake: (() => void) | undefined;

  ring(): void {
    this.#rung = true;
    this.#wake?.();
  }

  /** Whether it has rung since this was last asked. */
  take(): boolean {
    const rung = this.#rung;
    this.#rung = false;
    return rung;
  }

  /** Returns after `ms`, or as soon as it has rung. Always lets other work run first. */
  async wait(ms: number): Promise<void> {
    if (!this.#rung && ms > 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, ms);
      });
      clearTimeout(timer);
      this.#wake = undefined;
    }
    await new Promise(setImmediate);
    this.#rung = false;
  }
}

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
        this.#log.error({ job: job.name, ...describe(error) }, 'step failed');
        // The alarm is ignored here, or steady traffic would turn a failure into a tight loop.
        await new Alarm().wait(Math.min(FIRST_BACKOFF_MS * 2 ** failures++, MAX_BACKOFF_MS));
      }
    }
  }
}
