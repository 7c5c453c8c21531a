import type { Scan } from '../../core/chain.ts';
import type { Json } from '../../core/json.ts';
import { Alarm, type Job } from '../../db/job.ts';

const IDLE_MS = 3_600_000;

type Place = Pick<Scan, 'cursor' | 'height'>;

/**
 * Scans from the newest final block while the stored cursor reads a backlog, so that new deposits
 * do not wait behind it. Its own cursor is not stored: after a crash the other reads those blocks.
 */
export class HeadFollower implements Job {
  readonly name: string;
  readonly alarm = new Alarm();
  readonly #intervalMs: number;
  readonly #scanAndRecord: (cursor: Json) => Promise<Scan>;
  #run: { startHeight: number; place: Place } | undefined;

  constructor(name: string, intervalMs: number, scanAndRecord: (cursor: Json) => Promise<Scan>) {
    this.name = name;
    this.#intervalMs = intervalMs;
    this.#scanAndRecord = scanAndRecord;
  }

  async start(): Promise<void> {
    if (this.#run) return;
    const place = await this.#scanAndRecord(null);
    this.#run = { startHeight: place.finalHeight, place };
    this.alarm.ring();
  }

  stop(): void {
    this.#run = undefined;
  }

  /** Where a cursor at this height may skip to, since all between has been read and recorded. */
  placeBeyond(height: number): Place | undefined {
    const run = this.#run;
    return run && height > run.startHeight && run.place.height > height ? run.place : undefined;
  }

  async step(): Promise<number> {
    const run = this.#run;
    if (!run) return IDLE_MS;
    const scan = await this.#scanAndRecord(run.place.cursor);
    run.place = scan;
    return scan.more ? 0 : this.#intervalMs;
  }
}
