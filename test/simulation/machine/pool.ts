import { EventEmitter } from 'node:events';
import type pg from 'pg';
import type { Run } from '../run.ts';
import type { Process } from './process.ts';
import { cutOff, type Session } from './server.ts';

/** What Sluice takes for a `pg.PoolClient`: a session at the end of a wire that can fail. */
class Client extends EventEmitter implements Session {
  cut = false;
  inTransaction = false;
  #previous: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly run: Run,
    readonly process: Process,
  ) {
    super();
  }

  query(sql: string | pg.QueryConfig, values?: unknown[]): Promise<unknown> {
    const { scheduler, dice } = this.run;
    const config = typeof sql === 'string' ? { text: sql } : sql;
    const answer = this.#previous.then(() => this.#carry(config, values));
    this.#previous = answer.catch(() => {});
    return new Promise((resolve, reject) => {
      void this.#previous.then(() => {
        this.process.tempt(config.text === 'commit' ? 1 : 0.05);
        scheduler.after(dice.between(0, 2), this.process, () => void answer.then(resolve, reject));
      });
    });
  }

  release(): void {
    this.process.listeners.delete(this);
  }

  async #carry(config: pg.QueryConfig, values?: unknown[]): Promise<unknown> {
    const { server, scheduler, dice } = this.run;
    if (config.text.startsWith('listen ')) return this.process.listeners.add(this);
    if (config.text.startsWith('select pg_notify')) return this.#notify(values?.[1] as string[]);
    if (this.cut) throw cutOff();

    if (this.run.strikes('slow statement')) await scheduler.sleep(dice.between(20, 600));
    if (this.run.strikes('lost statement')) await this.#fail();
    const result = await server.execute(this, config, values);
    const commits = !this.inTransaction && !/^\s*(select|rollback)/.test(config.text);
    if (commits && this.run.strikes('lost commit reply')) await this.#fail();
    return result;
  }

  async #fail(): Promise<never> {
    await this.run.server.cut(this);
    throw cutOff();
  }

  /** PGlite has one session, so notifications between sessions are carried here. */
  #notify(payloads: string[]): { rows: [] } {
    const { scheduler, dice, processes } = this.run;
    for (const process of processes) {
      if (process === this.process || this.run.strikes('lost cue')) continue;
      scheduler.after(dice.between(1, 5), process, () => {
        for (const listener of process.listeners) {
          for (const payload of payloads) listener.emit('notification', { payload });
        }
      });
    }
    return { rows: [] };
  }
}

export function poolFor(run: Run, process: Process): pg.Pool {
  const pool = {
    connect: async () => new Client(run, process),
    query: (sql: pg.QueryConfig, values?: unknown[]) => new Client(run, process).query(sql, values),
  };
  return pool as unknown as pg.Pool;
}
