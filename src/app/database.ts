import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../config/index.ts';
import type { Logger } from '../core/runtime.ts';
import { type Connection, connect, DatabaseOpenError } from '../db/connect/index.ts';
import { Database } from '../db/database.ts';
import { databaseErrorIn } from '../db/errors.ts';
import { checkSchema, migrate, SetupError } from '../db/migrate.ts';

const RETRY_MS = 1000;

interface OpenDatabase {
  database: Database;
  close(): Promise<void>;
}

/** Connects and migrates. Without `upgrade`, it refuses a database that would need a migration. */
export async function openDatabase(
  config: Config,
  log: Logger,
  { upgrade = true } = {},
): Promise<OpenDatabase> {
  // A migration may take any time, so on PostgreSQL it has connections of its own.
  const first = opened(await connect(config.database, log, { queryTimeoutMs: 0 }));
  try {
    if (!upgrade && (await checkSchema(first.database, config.namespace)) !== 0) {
      throw new SetupError('This release has not run on the database. Start `sluice serve` first');
    }
    await migrate(first.database, config.namespace);
  } catch (error) {
    await first.close();
    throw error;
  }
  if (first.database.exclusive) return first;
  await first.close();
  return opened(await connect(config.database, log, { idleTransactionMs: config.leaseMs / 2 }));
}

function opened({ pool, pooler, kind, close }: Connection): OpenDatabase {
  return { database: new Database(pool, kind === 'embedded', { pooler }), close };
}

/** Repeats a step of start-up for as long as PostgreSQL is down, so an outage is no crash loop. */
export async function retryWhileDatabaseIsDown<Result>(
  { database }: Config,
  log: Logger,
  signal: AbortSignal | undefined,
  step: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    try {
      return await step();
    } catch (error) {
      const cause = error instanceof DatabaseOpenError ? error : databaseErrorIn(error);
      if (database.kind !== 'postgres' || !cause?.transient) throw error;
      log.warn({ error: cause.message }, 'waiting for the database');
      await sleep(RETRY_MS, undefined, { signal });
    }
  }
}
