import type { Database } from '../db/database.ts';
import { Alarm, type Job } from '../db/job.ts';
import { reportProcess } from './queries/processes.ts';
import type { Report } from './rules/process.ts';

const TICK_MS = 1000;

/** A process, as its heartbeat sees it. */
export interface Reloadable {
  report(): Omit<Report, 'answered'>;
  /** Never rejects. The report says how it went. */
  reload(): Promise<unknown>;
}

/** Says which config this process runs, and has it reload when an operator has asked. */
export class Heartbeat implements Job {
  readonly name = 'heartbeat';
  readonly alarm = new Alarm();
  readonly #database: Database;
  readonly #process: Reloadable;
  #begun: number;
  #answered: number;

  /** `request` is the latest from before this process started, which it therefore owes no answer. */
  constructor(database: Database, process: Reloadable, request: number) {
    this.#database = database;
    this.#process = process;
    this.#begun = request;
    this.#answered = request;
  }

  async step(): Promise<number> {
    const report = { ...this.#process.report(), answered: this.#answered };
    const request = await reportProcess(this.#database, report);
    // It may also have fallen, after a restore. The reload is not awaited, so the beat goes on.
    if (request !== this.#begun) void this.#answer(request);
    return TICK_MS;
  }

  async #answer(request: number): Promise<void> {
    const isNew = request > this.#begun;
    this.#begun = request;
    if (isNew) await this.#process.reload();
    this.#answered = request;
    this.alarm.ring();
  }
}
