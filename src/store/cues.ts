import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import type { Database } from './database.ts';

const CHANNEL = 'sluice_cues';
const RELISTEN_MS = 1000;

/**
 * Wake-up calls between the parts of a process, and between processes that share PostgreSQL.
 * A cue carries no state and may be lost: whoever listens also polls.
 */
export class Cues {
  /** This process is the only one that drives lanes, so there is nobody else to tell. */
  alone = false;

  readonly #listeners = new Map<string, Set<() => void>>();
  readonly #unsent = new Set<string>();
  readonly #origin = randomUUID();
  #database: Database | undefined;
  #client: pg.PoolClient | undefined;
  #sending = false;

  /** Returns the function that stops listening. */
  on(topic: string, listener: () => void): () => void {
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** To this process alone. */
  nudge(topic: string): void {
    for (const listener of this.#listeners.get(topic) ?? []) listener();
  }

  announce(topic: string): void {
    this.nudge(topic);
    if (this.alone || !this.#database) return;
    this.#unsent.add(topic);
    if (!this.#sending) void this.#send(this.#database);
  }

  /** Joins the other processes on the database, if there can be any. */
  async connect(database: Database): Promise<void> {
    if (database.exclusive) return;
    this.#database = database;
    await this.#listen();
  }

  close(): void {
    this.#database = undefined;
    this.#hangUp();
  }

  /** One notification at a time, so a burst becomes a few. */
  async #send(database: Database): Promise<void> {
    this.#sending = true;
    while (this.#unsent.size > 0) {
      const messages = [...this.#unsent].map((topic) => `${this.#origin} ${topic}`);
      this.#unsent.clear();
      await database
        .query('select pg_notify($1, unnest($2::text[]))', [CHANNEL, messages])
        .catch(() => {});
    }
    this.#sending = false;
  }

  async #listen(): Promise<void> {
    const retry = (): void => {
      this.#hangUp();
      setTimeout(() => void this.#listen(), RELISTEN_MS).unref();
    };
    const client = await this.#database?.pool.connect().catch(retry);
    if (!client) return;
    if (!this.#database) return client.release(true);
    this.#client = client;
    const lost = (): void => void (this.#client === client && retry());
    client.on('error', lost).on('notification', ({ payload = '' }) => {
      if (!payload.startsWith(this.#origin)) this.nudge(payload.slice(this.#origin.length + 1));
    });
    await client.query(`listen ${CHANNEL}`).catch(lost);
  }

  #hangUp(): void {
    const client = this.#client;
    this.#client = undefined;
    client?.release(true);
  }
}
