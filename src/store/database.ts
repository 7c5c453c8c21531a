import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import type pg from 'pg';

/**
 * The database failed or refused. If it came from a commit, the result is unknown. It carries no
 * statement or parameters, which may hold signed bytes.
 */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  /** The SQLSTATE, if the server answered. */
  readonly code: string | undefined;

  constructor(error: unknown) {
    const { message, code } = error as { message?: string; code?: string };
    super(message || code || 'the database did not answer');
    this.code = code;
  }

  /** It lost a race and was certainly rolled back, so the same work may simply be tried again. */
  get lostRace(): boolean {
    return this.code === '23505' || this.code === '40P01';
  }

  /** The server is away, full, read-only or restarting, and has not refused the work itself. */
  get passing(): boolean {
    return !this.code || /^(E|08|25006|40|53|57)/.test(this.code);
  }
}

/** Finds a `StoreError` inside the wrapper that drizzle puts around it. */
export function storeErrorIn(error: unknown): StoreError | undefined {
  if (error instanceof StoreError) return error;
  return error instanceof Error && error.cause instanceof StoreError ? error.cause : undefined;
}

/** SQL on the hot path. Its name lets each connection parse it once. */
export interface Statement {
  name: string;
  text: string;
}

/** Somewhere to run SQL: the pool, or one open transaction. */
export class Session {
  readonly #client: pg.Pool | pg.PoolClient;
  #orm: NodePgDatabase | undefined;

  constructor(client: pg.Pool | pg.PoolClient) {
    this.#client = client;
  }

  get orm(): NodePgDatabase {
    const client = {
      query: (config: pg.QueryConfig, values?: unknown[]) => this.#run(config, values),
    };
    this.#orm ??= drizzle({ client: client as unknown as pg.PoolClient, casing: 'snake_case' });
    return this.#orm;
  }

  async query<Row = unknown>(sql: string | Statement, values?: unknown[]): Promise<Row[]> {
    const result = await this.#run(typeof sql === 'string' ? { text: sql } : { ...sql }, values);
    return result.rows;
  }

  async #run(config: pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
    try {
      return await this.#client.query(config, values);
    } catch (error) {
      throw new StoreError(error);
    }
  }
}

// A transaction touches a few rows by their keys. A connection keeps the plans that it made while
// the tables were small, so left alone it would go on scanning them whole as they grew.
const BEGIN = `begin; set local enable_seqscan = off; set local enable_hashjoin = off;
  set local enable_mergejoin = off; set local enable_bitmapscan = off`;

export class Database extends Session {
  constructor(
    readonly pool: pg.Pool,
    /** No other process can have it open. */
    readonly exclusive: boolean,
  ) {
    super(pool);
  }

  /** `work` must use only `tx`, and make no network call: an embedded database has one connection. */
  async transaction<Result>(work: (tx: Session) => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect().catch((error: unknown) => {
      throw new StoreError(error);
    });
    const tx = new Session(client);
    let broken = false;
    try {
      await tx.query(BEGIN);
      const result = await work(tx);
      await tx.query('commit');
      return result;
    } catch (error) {
      await tx.query('rollback').catch(() => {
        broken = true;
      });
      throw error;
    } finally {
      client.release(broken);
    }
  }
}

/** Advisory locks. They share a space with other users of the database, hence the prefix. */
export const LOCKS = {
  migration: 0x510c_e001,
  gate: 0x510c_e002,
  registry: 0x510c_e003,
  treasury: 0x510c_e010,
  deposit: 0x510c_e020,
} as const;

let lastTimestamp = { ms: Number.NaN, text: '' };

/** The rows of one commit mostly share a time, so the last one is kept. */
export function timestamp(ms: number): string {
  if (ms !== lastTimestamp.ms) lastTimestamp = { ms, text: new Date(ms).toISOString() };
  return lastTimestamp.text;
}
