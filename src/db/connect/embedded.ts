import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from '../../core/runtime.ts';
import { type Connection, DatabaseOpenError } from './connection.ts';
import { lockFolder } from './lock.ts';
import { startMaintenance } from './maintenance.ts';
import { codeOf, createPool, onlyOnce } from './pool.ts';
import { DatabaseThread, runInitdb } from './thread.ts';
import { ThreadSocket } from './thread-socket.ts';

/** Long enough to queue behind a vacuum, and it turns a pool that waits for itself into an error. */
const CHECKOUT_TIMEOUT_MS = 120_000;

const DATA_FOLDER = 'pgdata';

export function hasDatabase(folder: string): boolean {
  return existsSync(join(folder, DATA_FOLDER));
}

/** Connecting does this too. It takes seconds, which a caller may want to spend on other work. */
export function createDatabase(folder: string): Promise<void> {
  return runInitdb(join(folder, DATA_FOLDER));
}

export async function connectEmbedded(folder: string, log: Logger): Promise<Connection> {
  const unlock = createAndLock(folder);
  const dataFolder = join(folder, DATA_FOLDER);
  const thread = new DatabaseThread(dataFolder, log);
  try {
    if (!hasDatabase(folder)) {
      log.info({ folder }, 'Creating the embedded database');
      await createDatabase(folder);
    }
    await thread.ready();
  } catch (error) {
    unlock();
    const cause = error instanceof Error ? error.message : 'unknown cause';
    throw new DatabaseOpenError(`Cannot open the embedded database in ${folder}: ${cause}`);
  }

  const pool = createPool(
    {
      stream: () => new ThreadSocket(thread),
      max: 1,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: CHECKOUT_TIMEOUT_MS,
      // Spelt out so that no PG* variable applies.
      host: 'embedded',
      user: 'postgres',
      database: 'postgres',
      ssl: false,
    },
    log,
  );
  const stopMaintenance = startMaintenance(pool, log);
  const close = onlyOnce(async () => {
    await stopMaintenance();
    await pool.end();
    await thread.close();
    unlock();
  });
  return { kind: 'embedded', pool, close };
}

function createAndLock(folder: string): () => void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return lockFolder(folder);
  } catch (error) {
    if (error instanceof DatabaseOpenError) throw error;
    throw new DatabaseOpenError(`Cannot use ${folder} as the database folder: ${codeOf(error)}`);
  }
}
