import type { Backends } from '../app/backends.ts';
import { checkStoredState } from '../app/stored-state.ts';
import type { Config } from '../config/index.ts';
import type { Logger } from '../core/runtime.ts';
import { hasDatabase } from '../db/connect/embedded.ts';
import { connect, FolderInUseError } from '../db/connect/index.ts';
import { Database, type Session } from '../db/database.ts';
import { databaseErrorIn } from '../db/errors.ts';
import { checkSchema } from '../db/migrate.ts';
import { snapshotOf } from '../processes/actions/snapshot.ts';
import { findSnapshot, findSnapshotSecret } from '../processes/queries/snapshots.ts';
import { differenceOf } from '../processes/rules/difference.ts';

/** SQLSTATEs: there is no such table, or no such column. */
const NOT_MIGRATED = ['42P01', '42703'];

type Note = { subject: string; detail: string; warning?: true };

const warning = (detail: string): Note => ({ subject: 'stored state', warning: true, detail });

/** Start-up's checks against the database, and what the config would change. Throws as start-up would. */
export async function checkAgainstStored(
  config: Config,
  backends: Backends,
  { keys, log }: { keys: boolean; log: Logger },
): Promise<Note[]> {
  const location = config.database;
  if (location.kind === 'embedded' && !hasDatabase(location.folder)) return [];
  const connection = await connect(location, log).catch((error: unknown) => {
    if (error instanceof FolderInUseError) return null;
    throw error;
  });
  if (!connection) {
    return [
      warning(
        'not checked while a process has it. `sluice reload` checks before it changes anything',
      ),
    ];
  }
  try {
    const database = new Database(connection.pool, location.kind === 'embedded', {
      pooler: connection.pooler,
    });
    const due = await checkSchema(database, config.namespace);
    if (due === null) return [];
    const warnings = await checkStoredState(database, config, backends, { keys }).catch(
      (error: unknown) => {
        if (due === 0 || !NOT_MIGRATED.includes(databaseErrorIn(error)?.code ?? '')) throw error;
        return ['checked only in part, since the rest needs the migrations'];
      },
    );
    const detail = `fits the config; migrations to apply: ${due}`;
    return [
      { subject: 'stored state', detail },
      ...warnings.map(warning),
      { subject: 'changes', detail: await describeChanges(database, config) },
    ];
  } finally {
    await connection.close();
  }
}

async function describeChanges(session: Session, { values }: Config): Promise<string> {
  const [secret, latest] = [await findSnapshotSecret(session), await findSnapshot(session)];
  if (!secret || !latest) return 'no config is recorded to compare with';
  const { digest, fingerprints } = await snapshotOf(values, secret);
  if (digest === latest.digest) return `none; digest ${digest}`;
  const lines = Object.entries(differenceOf(latest.fingerprints, fingerprints)).flatMap(
    ([how, keys]) => keys.map((key) => `${how.padEnd(7)} ${key}`),
  );
  return [`digest ${latest.digest} becomes ${digest}`, ...lines].join('\n');
}
