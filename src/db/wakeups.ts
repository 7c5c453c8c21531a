import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import type { Database } from './database.ts';

/** Two releases share it during an upgrade, so its name stays. */
const CHANNEL = 'sluice_cues';
const RELISTEN_MS = 1000;

/**
 * Wake-up calls between the parts of a process, and between processes that share PostgreSQL.
 * A wake-up carries no state and may be lost: whoever listens also polls.
 */
export class Wakeups {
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
  announceLocally(topic: string): void {
    for (const listener of this.#listeners.get(topic) ?? []) listener();
  }

  announce(topic: string): void {
    this.announceLocally(topic);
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
    this.#disconnect();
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
      this.#disconnect();
      setTimeout(() => void this.#listen(), RELISTEN_MS).unref();
    };
    const client = await this.#database?.sessionPool.connect().catch(retry);
    if (!client) return;
    if (!this.#database) return client.release(true);
    this.#client = client;
    const lost = (): void => void (this.#client === client && retry());
    client.on('error', lost).on('notification', ({ payload = '' }) => {
      if (!payload.startsWith(this.#origin))
        this.announceLocally(payload.slice(this.#origin.length + 1));
    });
    await client.query(`listen ${CHANNEL}`).catch(lost);
  }

  #disconnect(): void {
    const client = this.#client;
    this.#client = undefined;
    client?.release(true);
  }
}

/** What features use of it. */
export type WakeupCalls = Pick<Wakeups, 'alone' | 'on' | 'announce' | 'announceLocally'>;

/** They share one channel, so they are all named here. */
export const TOPICS = {
  /** There is something new in a chain's queue. */
  queue: (chain: string): string => `queue:${chain}`,
  /** A provider says that something happened to one of its wallets. */
  provider: (name: string): string => `provider:${name}`,
  /** A lease, a pause, a freeze or a command changed. */
  roster: 'roster',
  /** A command was answered. */
  answers: 'answers',
  /** A payout was decided. */
  payouts: 'payouts',
  /** An operator has asked for deliveries to be tried again. */
  resend: (receiver: string): string => `resend:${receiver}`,
  /** A saga is waiting to be started or woken. */
  sagas: 'sagas',
  /** A provider says that something has arrived on a chain. */
  incoming: (chain: string): string => `incoming:${chain}`,
} as const;
