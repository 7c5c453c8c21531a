import type pg from 'pg';

/** The URLs may hold a password. */
export interface PostgresLocation {
  kind: 'postgres';
  url: string;
  /** With it, `url` may lead to a pooler in transaction mode. */
  directUrl?: string;
}

export type DatabaseLocation = { kind: 'embedded'; folder: string } | PostgresLocation;

/** A pooler in transaction mode gives each transaction any session, which others use too. */
export interface Pooler {
  /** It goes round the pooler. */
  directPool: pg.Pool;
  /** Sets for one transaction what is otherwise set for a session. */
  settings: string;
}

export interface Connection {
  kind: DatabaseLocation['kind'];
  /** Embedded, it has one client: using the pool inside an open transaction waits for itself. */
  pool: pg.Pool;
  pooler?: Pooler;
  /** Waits for the clients that are checked out. Safe to repeat. */
  close(): Promise<void>;
}

/** These apply to PostgreSQL. The embedded database ends with this process. */
export interface ConnectOptions {
  /** The server ends a transaction that is idle for this long. Keep it under the lease. */
  idleTransactionMs?: number;
  /** The longest that one statement may run. Zero is no limit, for migrations. */
  queryTimeoutMs?: number;
}

/** The database could not be opened. The message is safe to show. */
export class DatabaseOpenError extends Error {
  override readonly name = 'DatabaseOpenError';

  constructor(
    message: string,
    /** The server is down or busy, so waiting may help. */
    readonly transient = false,
  ) {
    super(message);
  }
}
