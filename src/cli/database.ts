import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../config/index.ts';
import type { Logger } from '../core/runtime.ts';
import { type Connection, connect, DatabaseOpenError } from '../store/connect/index.ts';
import { Database, storeErrorIn } from '../store/database.ts';
import { migrate } from '../store/migrate.ts';

const RETRY_MS = 1000;

interface OpenDatabase {
  database: Database;
  close(): Promise<void>;
}

/** Connects and migrates. */
export async function openDatabase(config: Config, log: Logger): Promise<OpenDatabase> {
  // A migration may take any time, so on PostgreSQL it has connections of its own.
  const first = opened(await connect(config.database, log, { queryTimeoutMs: 0 }));
  try {
    await migrate(first.database, config.namespace);
  } catch (error) {
    await first.close();
    throw error;
  }
  if (first.database.exclusive) return first;
  await first.close();
  return opened(await connect(config.database, log, { idleTransactionMs: config.leaseMs / 2 }));
}

function opened({ pool, kind, close }: Connection): OpenDatabase {
  return { database: new Database(pool, kind === 'embedded'), close };
}

/** Repeats a step of start-up for as long as PostgreSQL is away, so an outage is no crash loop. */
export async function outwaiting<Result>(
  { database }: Config,
  log: Logger,
  signal: AbortSignal | undefined,
  step: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    try {
      return await step();
    } catch (error) {
      const cause = error instanceof DatabaseOpenError ? error : storeErrorIn(error);
      if (database.kind !== 'postgres' || !cause?.passing) throw error;
      log.warn({ error: cause.message }, 'waiting for the database');
      await sleep(RETRY_MS, undefined, { signal });
    }
  }
}
