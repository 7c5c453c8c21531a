import { fileURLToPath } from 'node:url';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { type Database, LOCKS, type Session } from './database.ts';

const MIGRATIONS = fileURLToPath(new URL('../../drizzle', import.meta.url));

/** The database cannot be used with this config or this release. Trying again will not help. */
export class SetupError extends Error {
  override readonly name = 'SetupError';
}

/** Brings the schema up to date in one commit. Processes that start together take turns. */
export async function migrate(database: Database, namespace: string): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder: MIGRATIONS });
  await database.transaction(async (tx) => {
    await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.migration]);
    await tx.query('create table if not exists migrations (ordinal integer primary key)');
    const applied = await countApplied(tx, migrations.length);
    for (const [ordinal, { sql }] of migrations.entries()) {
      if (ordinal < applied) continue;
      await tx.query(sql.join('\n'));
      await tx.query('insert into migrations values ($1)', [ordinal]);
    }
    await pinNamespace(tx, namespace);
    await alignCommitNumbers(tx);
  });
}

/** Makes `migrate`'s checks, and writes nothing. Returns how many migrations are due, or null if all are. */
export async function checkSchema(session: Session, namespace: string): Promise<number | null> {
  const used = await session.query(`select where to_regclass('migrations') is not null`);
  if (used.length === 0) return null;
  const known = readMigrationFiles({ migrationsFolder: MIGRATIONS }).length;
  const applied = await countApplied(session, known);
  await requireNamespace(session, namespace);
  return known - applied;
}

async function countApplied(session: Session, known: number): Promise<number> {
  const { length } = await session.query('select ordinal from migrations');
  if (length > known) throw new SetupError('The database was written by a newer release of Sluice');
  return length;
}

async function pinNamespace(tx: Session, namespace: string): Promise<void> {
  await tx.query(`insert into settings values ('namespace', $1) on conflict do nothing`, [
    namespace,
  ]);
  await requireNamespace(tx, namespace);
}

async function requireNamespace(session: Session, namespace: string): Promise<void> {
  const [stored] = await session.query<{ value: string }>(
    `select value from settings where key = 'namespace'`,
  );
  if (stored?.value !== namespace) {
    throw new SetupError(
      `The database's namespace is "${stored?.value}", and the config says "${namespace}". Every id derives from it, so it cannot change`,
    );
  }
}

/**
 * A dump that is loaded into another server meets smaller transaction numbers than its events
 * carry. The offset keeps new events after the old ones, so that readers' cursors stay good.
 */
async function alignCommitNumbers(tx: Session): Promise<void> {
  await tx.query(`
    insert into settings
    select 'commit_offset', greatest(0, max(commit) + 1 - pg_snapshot_xmax(pg_current_snapshot())::text::bigint)
    from events
    on conflict (key) do update set value = excluded.value::bigint + 1000000
    where excluded.value::bigint > settings.value::bigint`);
}
