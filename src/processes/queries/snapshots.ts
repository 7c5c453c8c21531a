import { randomBytes } from 'node:crypto';
import { invariant } from '../../core/errors.ts';
import type { Database, Session } from '../../db/database.ts';
import { recordEvents } from '../../events/queries/events.ts';
import { differenceOf, type Snapshot } from '../rules/difference.ts';

async function readSetting(
  session: Session,
  key: string,
  locking = '',
): Promise<string | undefined> {
  const sql = `select value from settings where key = $1 ${locking}`;
  return (await session.query<{ value: string }>(sql, [key]))[0]?.value;
}

export function findSnapshotSecret(session: Session): Promise<string | undefined> {
  return readSetting(session, 'config_secret');
}

/** Every process finds the same one. */
export async function snapshotSecret(session: Session): Promise<string> {
  await session.query(`insert into settings values ('config_secret', $1) on conflict do nothing`, [
    randomBytes(32).toString('hex'),
  ]);
  const secret = await findSnapshotSecret(session);
  invariant(secret, 'the secret was just stored');
  return secret;
}

/** Of the config that a process took most recently. */
export async function findSnapshot(session: Session, locking = ''): Promise<Snapshot | undefined> {
  const stored = await readSetting(session, 'config', locking);
  return stored === undefined ? undefined : JSON.parse(stored);
}

/** The first process to take a config records what changed. A database's first config is no change. */
export function recordSnapshot(
  database: Database,
  snapshot: Snapshot,
  by: { process: string; cause: 'start' | 'reload' },
  now: number,
): Promise<void> {
  const text = JSON.stringify(snapshot);
  return database.transaction(async (tx) => {
    await tx.query(`insert into settings values ('config', $1) on conflict do nothing`, [text]);
    const previous = await findSnapshot(tx, 'for update');
    if (!previous || previous.digest === snapshot.digest) return;
    await tx.query(`update settings set value = $1 where key = 'config'`, [text]);
    const data = {
      digest: snapshot.digest,
      previousDigest: previous.digest,
      ...by,
      ...differenceOf(previous.fingerprints, snapshot.fingerprints),
    };
    await recordEvents(tx, [{ type: 'config.changed', data }], now);
  });
}
