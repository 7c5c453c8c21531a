import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from './database.ts';

const DEADLINE_MS = 1500;

/** Why the database could not take a write now, if it could not. Throws if it fails. */
export async function whyNotReady(database: Database): Promise<string | null> {
  const answer = database
    .query<{ readOnly: boolean }>(
      `select current_setting('transaction_read_only') = 'on' as "readOnly"`,
    )
    .then(([row]) => (row?.readOnly ? 'The database is read-only, or a standby' : null));
  // The embedded one cannot go silent, and may be busy with its upkeep.
  if (database.exclusive) return answer;
  const late = `The database did not answer within ${DEADLINE_MS} ms`;
  return Promise.race([answer, sleep(DEADLINE_MS, late, { ref: false })]);
}
