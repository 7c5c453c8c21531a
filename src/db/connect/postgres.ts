import pg from 'pg';
import type { Logger } from '../../core/runtime.ts';
import { DatabaseError } from '../errors.ts';
import {
  type Connection,
  type ConnectOptions,
  DatabaseOpenError,
  type PostgresLocation,
} from './connection.ts';
import { codeOf, createPool, onlyOnce } from './pool.ts';
import { sharesSessions } from './pooler.ts';
import { socketOf, Watchdog } from './watchdog.ts';

const POOL_SIZE = 16;
const DIRECT_POOL_SIZE = 8;
const CONNECT_TIMEOUT_MS = 10_000;
const QUERY_TIMEOUT_MS = 30_000;
const IDLE_TRANSACTION_MS = 10_000;
/** A session that began read-only may stay so after the database has stopped being so. */
const READ_ONLY_LIFETIME_SECONDS = 1;

const SHARED_SESSIONS =
  'leads to a pooler in transaction mode, such as PgBouncer, which cannot keep a session';

interface Route {
  url: string;
  size: number;
  /** It may be a pooler in transaction mode, so nothing may be left in a session. */
  pooled: boolean;
}

type OpenPool = Pick<Connection, 'pool' | 'close'> & { identity: string };

export async function connectPostgres(
  { url, directUrl }: PostgresLocation,
  log: Logger,
  options: ConnectOptions,
): Promise<Connection> {
  const limits = {
    idleTransactionMs: options.idleTransactionMs ?? IDLE_TRANSACTION_MS,
    queryTimeoutMs: options.queryTimeoutMs ?? QUERY_TIMEOUT_MS,
  };
  const open = (route: Route): Promise<OpenPool> => openPool(route, limits, log);
  const sessionUrl = directUrl ?? url;
  if (await sharesSessions(configOf(sessionUrl)).catch(cannotConnect(sessionUrl))) {
    throw new DatabaseOpenError(
      directUrl
        ? `database.directUrl ${SHARED_SESSIONS}. It must lead to PostgreSQL itself`
        : `database ${SHARED_SESSIONS}. Give it as database.url, and PostgreSQL's own address as database.directUrl`,
    );
  }
  if (!directUrl) {
    const { pool, close } = await open({ url, size: POOL_SIZE, pooled: false });
    return { kind: 'postgres', pool, close };
  }

  const direct = await open({ url: directUrl, size: DIRECT_POOL_SIZE, pooled: false });
  const pooled = await open({ url, size: POOL_SIZE, pooled: true }).catch(async (error) => {
    await direct.close();
    throw error;
  });
  const close = async (): Promise<void> =>
    void (await Promise.all([pooled.close(), direct.close()]));
  if (pooled.identity !== direct.identity) {
    await close();
    throw new DatabaseOpenError('database.url and database.directUrl lead to different databases');
  }
  const pooler = { directPool: direct.pool, settings: settingsFor('transaction', limits) };
  return { kind: 'postgres', pool: pooled.pool, pooler, close };
}

async function openPool(
  { url, size, pooled }: Route,
  limits: Required<ConnectOptions>,
  log: Logger,
): Promise<OpenPool> {
  const { queryTimeoutMs } = limits;
  const watchdog = new Watchdog(configOf(url), log);
  const pool: pg.Pool = createPool(
    {
      ...configOf(url),
      Client: watchdog.Client,
      max: size,
      idleTimeoutMillis: 300_000,
      async onConnect(client) {
        // The margin lets the server's own timeout, which keeps the connection, come first.
        if (queryTimeoutMs > 0) cutWhenUnresponsive(client as pg.Client, queryTimeoutMs + 2000);
        if (pooled) return;
        const { rows } = await client.query(
          `${settingsFor('session', limits)}, current_setting('transaction_read_only') = 'on' as "readOnly"`,
        );
        // The pool reads this for each connection, as soon as this function returns.
        pool.options.maxLifetimeSeconds = rows[0].readOnly ? READ_ONLY_LIFETIME_SECONDS : 0;
      },
    },
    log,
  );
  const close = onlyOnce(() => pool.end().finally(() => watchdog.stop()));
  try {
    const { rows } = await pool.query(`select current_setting('fsync') = 'on' as durable,
      current_database() || ' ' || extract(epoch from pg_postmaster_start_time()) as identity`);
    const [{ durable, identity }] = rows;
    if (!durable && !pooled) {
      log.warn({}, 'PostgreSQL runs with fsync off: a power cut can lose acknowledged commits');
    }
    return { pool, close, identity };
  } catch (error) {
    await close();
    return cannotConnect(url)(error);
  }
}

function configOf(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    fallback_application_name: 'sluice',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

/**
 * `synchronous_commit` is pinned to what the server asks for, so a stronger level is kept and a
 * later reload cannot turn it off. Compiling a query costs more than any of ours takes to run.
 */
function settingsFor(
  scope: 'session' | 'transaction',
  { idleTransactionMs, queryTimeoutMs }: Required<ConnectOptions>,
): string {
  const settings = Object.entries({
    synchronous_commit: `coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on')`,
    idle_in_transaction_session_timeout: `'${Math.ceil(idleTransactionMs)}'`,
    statement_timeout: `'${queryTimeoutMs}'`,
    jit: `'off'`,
    timezone: `'UTC'`,
  });
  const isLocal = scope === 'transaction';
  return `select ${settings.map(([name, value]) => `set_config('${name}', ${value}, ${isLocal})`)}`;
}

/**
 * For a connection that dies alone. The driver's own `query_timeout` gives up on the query and keeps
 * the connection, which could then return to the pool inside a transaction.
 */
function cutWhenUnresponsive(client: pg.Client, silenceMs: number): void {
  const socket = socketOf(client);
  socket.setTimeout(silenceMs).on('timeout', () => {
    if (Reflect.get(client, 'readyForQuery')) return;
    socket.destroy(new Error(`PostgreSQL did not answer within ${silenceMs} ms`));
  });
}

function cannotConnect(url: string): (error: unknown) => never {
  return (error) => {
    const { transient } = new DatabaseError(error);
    throw new DatabaseOpenError(`Cannot connect to PostgreSQL: ${causeOf(error, url)}`, transient);
  };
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
