import { Socket } from 'node:net';
import pg from 'pg';
import type { Logger } from '../../core/runtime.ts';
import { StoreError } from '../database.ts';
import { type Connection, type ConnectOptions, DatabaseOpenError } from './connection.ts';
import { codeOf, createPool, once } from './pool.ts';

const POOL_SIZE = 16;
const CONNECT_TIMEOUT_MS = 10_000;
const QUERY_TIMEOUT_MS = 30_000;
const IDLE_TRANSACTION_MS = 10_000;

// `synchronous_commit` is pinned to what the server asks for, so a stronger level is kept and a
// later reload cannot turn it off. Compiling a query costs more than any of ours takes to run.
const SESSION_SETTINGS = `select
  set_config('synchronous_commit',
    coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), false),
  set_config('idle_in_transaction_session_timeout', $1, false),
  set_config('statement_timeout', $2, false),
  set_config('jit', 'off', false),
  set_config('timezone', 'UTC', false)`;

export async function connectPostgres(
  url: string,
  log: Logger,
  options: ConnectOptions,
): Promise<Connection> {
  const { idleTransactionMs = IDLE_TRANSACTION_MS, queryTimeoutMs = QUERY_TIMEOUT_MS } = options;
  const pool = createPool(
    {
      connectionString: url,
      fallback_application_name: 'sluice',
      max: POOL_SIZE,
      idleTimeoutMillis: 300_000,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      async onConnect(client) {
        // The margin lets the server's own timeout, which keeps the connection, come first.
        if (queryTimeoutMs > 0) cutWhenSilent(client, queryTimeoutMs + 2000);
        await client.query(SESSION_SETTINGS, [Math.ceil(idleTransactionMs), queryTimeoutMs]);
      },
    },
    log,
  );
  try {
    const { rows } = await pool.query<{ fsync: string }>('show fsync');
    if (rows[0]?.fsync !== 'on') {
      log.warn({}, 'PostgreSQL runs with fsync off: a power cut can lose acknowledged commits');
    }
  } catch (error) {
    await pool.end();
    const { passing } = new StoreError(error);
    throw new DatabaseOpenError(`Cannot connect to PostgreSQL: ${causeOf(error, url)}`, passing);
  }
  return { kind: 'postgres', pool, close: once(() => pool.end()) };
}

/**
 * The driver's own `query_timeout` gives up on the query and keeps the connection, which could then
 * return to the pool inside a transaction. Cutting the socket leaves no such doubt.
 */
function cutWhenSilent(client: pg.ClientBase, silenceMs: number): void {
  const socket = client instanceof pg.Client ? client.connection.stream : undefined;
  if (!(socket instanceof Socket)) return;
  socket.setTimeout(silenceMs).on('timeout', () => {
    if (Reflect.get(client, 'readyForQuery')) return;
    socket.destroy(new Error(`PostgreSQL did not answer within ${silenceMs} ms`));
  });
}

function causeOf(error: unknown, url: string): string {
  if (!URL.canParse(url)) return 'the URL is malformed; percent-encode its password';
  // The server's refusals name the user and the database, and never the password.
  if (error instanceof pg.DatabaseError) return error.message;
  const message = error instanceof Error ? error.message : '';
  const { host, password } = new URL(url);
  const cause = codeOf(error) ?? (password ? message.replaceAll(password, '***') : message);
  return host ? `${cause} at ${host}` : cause;
}
