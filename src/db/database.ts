import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import { LRUCache } from 'lru-cache';
import pg from 'pg';
import type { Pooler } from './connect/connection.ts';
import { DatabaseError } from './errors.ts';
import { Turns } from './turns.ts';

/** SQL on the hot path. Its name lets each connection parse it once. */
export interface Statement {
  name: string;
  text: string;
  /** It only reads or locks, so it may be sent before its transaction is known to have begun. */
  writesNothing?: true;
}

/** The driver cannot fail to encode these, so only the server can refuse a write. */
export type Scalar = string | number | boolean | null;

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
      throw new DatabaseError(error);
    }
  }
}

type Config = pg.QueryConfig & Pick<Statement, 'writesNothing'>;
type Call = [config: Config, values?: unknown[]];

/** A copy, because the driver writes to what it is given. */
function configOf(sql: string | Statement): Config {
  return typeof sql === 'string' ? { text: sql } : { ...sql };
}

/** Advisory locks. They share a space with other users of the database, hence the prefix. */
export const LOCKS = {
  migration: 0x510c_e001,
  gate: 0x510c_e002,
  registry: 0x510c_e003,
  /** Every transaction shares it, which tells it from another program's. */
  ownTransaction: 0x510c_e004,
  payout: 0x510c_e00f,
  treasury: 0x510c_e010,
  close: 0x510c_e011,
  pages: 0x510c_e012,
  deposit: 0x510c_e020,
  depositAddress: 0x510c_e021,
  believedReports: 0x510c_e022,
} as const;

// A transaction touches a few rows by their keys. A connection keeps the plans that it made while
// the tables were small, so left alone it would go on scanning them whole as they grew.
export const BY_KEYS = `set local enable_seqscan = off; set local enable_hashjoin = off;
  set local enable_mergejoin = off; set local enable_bitmapscan = off`;

const MARK = `select pg_advisory_xact_lock_shared(${LOCKS.ownTransaction})`;

/** Resolves with a result for each call, or rejects with the first error. */
type Send = (calls: readonly Call[]) => Promise<pg.QueryResult[]>;

/**
 * Writes are held back, and leave with the next query or the commit in one round trip. The server
 * runs them in order, and after one that fails it refuses the rest and rolls the commit back.
 */
class Transaction extends Session {
  readonly #sendTogether: Send;
  readonly #begin: Call;
  readonly #held: Call[] = [];
  #begun: Promise<pg.QueryResult> | undefined;
  #failure: unknown;

  constructor(send: Send, begin: string) {
    super();
    this.#sendTogether = send;
    this.#begin = [{ text: begin }];
  }

  override async write(sql: string | Statement, values: Scalar[]): Promise<void> {
    this.#held.push([configOf(sql), values]);
  }

  async rollBack(): Promise<void> {
    await this.#sendTogether([[{ text: 'rollback' }]]);
  }

  protected async run(config: Config, values?: unknown[]): Promise<pg.QueryResult> {
    if (this.#failure) throw this.#failure;
    const calls: Call[] = [...this.#held.splice(0), [config, values]];
    if (calls.every(([{ writesNothing }]) => writesNothing)) {
      if (this.#begun) return this.#send(calls);
      this.#begun = this.#send([this.#begin, ...calls]);
      return this.#begun;
    }
    // Behind a `begin` that failed, each write would commit by itself.
    this.#begun ??= this.#send([this.#begin]);
    await this.#begun;
    return this.#send(calls);
  }

  /** Returns the last result, or throws the first error, as every later call then does. */
  async #send(calls: readonly Call[]): Promise<pg.QueryResult> {
    try {
      return (await this.#sendTogether(calls)).at(-1) as pg.QueryResult;
    } catch (error) {
      this.#failure ??= error;
      throw this.#failure;
    }
  }
}

/** Enough to hide the distance to the server, and few enough to leave the pool to requests. */
const QUEUED_AT_ONCE = 4;
/** The longest that a queued transaction keeps its turn, so that blocked lanes stop no other. */
const MAX_TURN_MS = 250;

type Work<Result> = (tx: Session) => Promise<Result>;

interface DatabaseOptions {
  pooler?: Pooler;
  /** For queued transactions. */
  turns?: Turns;
}

export class Database extends Session {
  /** For what needs a session of its own, such as `listen`. */
  readonly sessionPool: pg.Pool;
  readonly #pooler: Pooler | undefined;
  readonly #turns: Turns;
  readonly #begin: string;

  constructor(
    readonly pool: pg.Pool,
    /** No other process can have it open, and it has one connection. */
    readonly exclusive: boolean,
    { pooler, turns }: DatabaseOptions = {},
  ) {
    super();
    this.sessionPool = pooler?.directPool ?? pool;
    this.#pooler = pooler;
    this.#turns = turns ?? (exclusive ? new Turns(1) : new Turns(QUEUED_AT_ONCE, MAX_TURN_MS));
    this.#begin = pooler ? `begin; ${pooler.settings}` : 'begin';
  }

  /**
   * `work` must use only `tx`, and make no network call. It makes one call at a time, except that
   * statements which write nothing may be made together, and then share a round trip.
   */
  async transaction<Result>(work: Work<Result>): Promise<Result> {
    const client = await this.#connect();
    const begin = `${this.#begin}; ${BY_KEYS}; ${MARK}`;
    const tx = new Transaction((calls) => this.#sendTogether(client, calls), begin);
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

  /** These take turns, so that a request waits behind few of them, for a connection or a balance. */
  queuedTransaction<Result>(work: Work<Result>): Promise<Result> {
    return this.#turns.take(() => this.transaction(work));
  }

  /** One read that is planned as a transaction's are, in one round trip. */
  async read<Row>(statement: Statement, values: unknown[]): Promise<Row[]> {
    const begin = `${this.#begin}; ${BY_KEYS}`;
    const result = await this.#alone(begin, [configOf(statement), values]).catch((error) => {
      throw new DatabaseError(error);
    });
    return result.rows;
  }

  protected run(config: Config, values?: unknown[]): Promise<pg.QueryResult> {
    if (!this.#pooler) return this.pool.query(config, values);
    return this.#alone(this.#begin, [config, values]);
  }

  /** One statement in a transaction of its own. */
  async #alone(begin: string, call: Call): Promise<pg.QueryResult> {
    const client = await this.pool.connect();
    const calls: Call[] = [[{ text: begin }], call, [{ text: 'commit' }]];
    const [, result] = await this.#sendTogether(client, calls).catch((error: unknown) => {
      client.release(true);
      throw error;
    });
    client.release();
    return result as pg.QueryResult;
  }

  /** Whatever is sent in one turn of the event loop leaves in one packet. */
  #sendTogether(client: pg.PoolClient, calls: readonly Call[]): Promise<pg.QueryResult[]> {
    const socket = client instanceof pg.Client ? client.connection.stream : undefined;
    socket?.cork();
    process.nextTick(() => socket?.uncork());
    return Promise.all(
      calls.map(([config, values]) =>
        // A prepared statement would stay behind in the session.
        client.query(this.#pooler ? { ...config, name: undefined } : config, values),
      ),
    );
  }

  #connect(): Promise<pg.PoolClient> {
    return this.pool.connect().catch((error: unknown) => {
      throw new DatabaseError(error);
    });
  }
}

const recentTimestamps = new LRUCache<number, string>({
  max: 256,
  memoMethod: (ms) => new Date(ms).toISOString(),
});

/** The rows of one commit mostly share a few times, so recent ones are kept. */
export function timestamp(ms: number): string {
  return recentTimestamps.memo(ms);
}

/** An array parameter whose length the planner cannot see, so that one plan serves every call. */
export function anyOf(parameter: string, type: string): string {
  return `any((select ${parameter}::${type}[])::${type}[])`;
}
