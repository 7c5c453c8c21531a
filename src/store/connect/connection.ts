import type pg from 'pg';

export type DatabaseLocation =
  | { kind: 'embedded'; folder: string }
  /** The URL may hold a password. */
  | { kind: 'postgres'; url: string };

export interface Connection {
  kind: DatabaseLocation['kind'];
  /** Embedded, it has one client: using the pool inside an open transaction waits for itself. */
  pool: pg.Pool;
  /** Waits for the clients that are checked out. Safe to repeat. */
  close(): Promise<void>;
}

/** These apply to PostgreSQL. The embedded database shares this process's fate. */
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
    /** The server is away or busy, so waiting may help. */
    readonly passing = false,
  ) {
    super(message);
  }
}
