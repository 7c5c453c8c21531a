import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { Turns } from './turns.ts';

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
  /** It only reads or locks, so it may be sent before its transaction is known to have begun. */
  writesNothing?: true;
}

/** The driver cannot fail to encode these, so only the server can refuse a write. */
type Scalar = string | number | boolean | null;

/** Somewhere to run SQL: the pool, or one open transaction. */
export abstract class Session {
  #orm: NodePgDatabase | undefined;

  get orm(): NodePgDatabase {
    const client = {
      query: (config: pg.QueryConfig, values?: unknown[]) => this.#translated(config, values),
    };
    this.#orm ??= drizzle({ client: client as unknown as pg.PoolClient, casing: 'snake_case' });
    return this.#orm;
  }

  async query<Row = unknown>(sql: string | Statement, values?: unknown[]): Promise<Row[]> {
    return (await this.#translated(configOf(sql), values)).rows;
  }

  /** For SQL whose result is not needed. In a transaction, a failure shows at the next query. */
  async write(sql: string | Statement, values: Scalar[]): Promise<void> {
    await this.query(sql, values);
  }

  protected abstract run(config: Config, values?: unknown[]): Promise<pg.QueryResult>;

  async #translated(config: Config, values?: unknown[]): Promise<pg.QueryResult> {
    try {
      return await this.run(config, values);
    } catch (error) {
      throw new StoreError(error);
    }
  }
}

type Config = pg.QueryConfig & Pick<Statement, 'writesNothing'>;
type Call = [config: Config, values?: unknown[]];

/** A copy, because the driver writes to what it is given. */
function configOf(sql: string | Statement): Config {
  return typeof sql === 'string' ? { text: sql } : { ...sql };
}

// A transaction touches a few rows by their keys. A connection keeps the plans that it made while
// the tables were small, so left alone it would go on scanning them whole as they grew.
const BEGIN = `begin; set local enable_seqscan = off; set local enable_hashjoin = off;
  set local enable_mergejoin = off; set local enable_bitmapscan = off`;

function sendTogether(client: pg.PoolClient, calls: readonly Call[]): Promise<pg.QueryResult[]> {
  const socket = client instanceof pg.Client ? client.connection.stream : undefined;
  socket?.cork();
  const answers = calls.map(([config, values]) => client.query(config, values));
  socket?.uncork();
  return Promise.all(answers);
}

/**
 * Writes are held back, and leave with the next query or the commit in one round trip. The server
 * runs them in order, and after one that fails it refuses the rest and rolls the commit back.
 */
class Transaction extends Session {
  readonly #client: pg.PoolClient;
  readonly #held: Call[] = [];
  #begun = false;
  #failure: unknown;

  constructor(client: pg.PoolClient) {
    super();
    this.#client = client;
  }

  override async write(sql: string | Statement, values: Scalar[]): Promise<void> {
    this.#held.push([configOf(sql), values]);
  }

  async rollBack(): Promise<void> {
    await this.#client.query({ text: 'rollback' });
  }

  protected async run(config: Config, values?: unknown[]): Promise<pg.QueryResult> {
    if (this.#failure) throw this.#failure;
    const calls: Call[] = [...this.#held.splice(0), [config, values]];
    if (this.#begun) return this.#send(calls);
    this.#begun = true;
    const begin: Call = [{ text: BEGIN }];
    if (calls.every(([{ writesNothing }]) => writesNothing)) return this.#send([begin, ...calls]);
    // Behind a `begin` that failed, each write would commit by itself.
    await this.#send([begin]);
    return this.#send(calls);
  }

  /** Returns the last result, or throws the first error, as every later call then does. */
  async #send(calls: readonly Call[]): Promise<pg.QueryResult> {
    try {
      return (await sendTogether(this.#client, calls)).at(-1) as pg.QueryResult;
    } catch (error) {
      this.#failure = error;
      throw error;
    }
  }
}

/** The longest that a patient transaction waits for others, so that one blocked lane stops no other. */
const PATIENCE_MS = 250;

type Work<Result> = (tx: Session) => Promise<Result>;

export class Database extends Session {
  readonly #turns: Turns;

  constructor(
    readonly pool: pg.Pool,
    /** No other process can have it open, and it has one connection. */
    readonly exclusive: boolean,
    patienceMs = exclusive ? Number.POSITIVE_INFINITY : PATIENCE_MS,
  ) {
    super();
    this.#turns = new Turns(patienceMs);
  }

  /** `work` must use only `tx`, one call at a time, and make no network call. */
  async transaction<Result>(work: Work<Result>): Promise<Result> {
    const client = await this.#connect();
    const tx = new Transaction(client);
    let broken = false;
    try {
      const result = await work(tx);
      await tx.query('commit');
      return result;
    } catch (error) {
      await tx.rollBack().catch(() => {
        broken = true;
      });
      throw error;
    } finally {
      client.release(broken);
    }
  }

  /**
   * These take turns, so that a request waits behind one at most. Together they would only queue
   * for the same balances, each on a connection of its own.
   */
  patientTransaction<Result>(work: Work<Result>): Promise<Result> {
    return this.#turns.take(() => this.transaction(work));
  }

  /** One read that is planned as a transaction's are, in one round trip. */
  async read<Row>(statement: Statement, values: unknown[]): Promise<Row[]> {
    const client = await this.#connect();
    const calls: Call[] = [
      [{ text: BEGIN }],
      [configOf(statement), values],
      [{ text: 'rollback' }],
    ];
    const [, result] = await sendTogether(client, calls).catch((error: unknown) => {
      client.release(true);
      throw new StoreError(error);
    });
    client.release();
    return result?.rows ?? [];
  }

  protected run(config: Config, values?: unknown[]): Promise<pg.QueryResult> {
    return this.pool.query(config, values);
  }

  #connect(): Promise<pg.PoolClient> {
    return this.pool.connect().catch((error: unknown) => {
      throw new StoreError(error);
    });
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

const recentTimestamps = new Map<number, string>();

/** The rows of one commit mostly share a few times, so recent ones are kept. */
export function timestamp(ms: number): string {
  const known = recentTimestamps.get(ms);
  if (known) return known;
  if (recentTimestamps.size >= 256) recentTimestamps.clear();
  const text = new Date(ms).toISOString();
  recentTimestamps.set(ms, text);
  return text;
}

/** An array parameter whose length the planner cannot see, so that one plan serves every call. */
export function anyOf(parameter: string, type: string): string {
  return `any((select ${parameter}::${type}[])::${type}[])`;
}
