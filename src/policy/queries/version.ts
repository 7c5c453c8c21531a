import type { JsonObject } from '../../core/json.ts';
import type { Database, Session } from '../../db/database.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Policy } from '../rules/policy.ts';

const SET = `
  insert into settings (key, value) values ('policy_version', $1)
  on conflict (key) do update set value = excluded.value where settings.value <> excluded.value
  returning key`;

const UNSET = `delete from settings where key = 'policy_version' returning key`;

const KEEP = 'insert into settings (key, value) values ($1, $2) on conflict do nothing';

const keyOf = (version: string): string => `policy_rules:${version}`;

/** Keeps each version's rules apart from its event, which every key and webhook can read. */
export function recordPolicy(
  database: Database,
  policy: Policy | undefined,
  now: number,
): Promise<void> {
  return database.transaction(async (tx) => {
    const changed = await (policy ? tx.query(SET, [policy.version]) : tx.query(UNSET));
    if (changed.length === 0) return;
    if (policy) await tx.query(KEEP, [keyOf(policy.version), JSON.stringify(policy.declared)]);
    const data = { version: policy?.version ?? null };
    await recordEvents(tx, [{ type: 'policy.changed', data }], now);
  });
}

export async function findRules(
  session: Session,
  version: string,
): Promise<JsonObject | undefined> {
  const [row] = await session.query<{ value: string }>(
    'select value from settings where key = $1',
    [keyOf(version)],
  );
  return row && JSON.parse(row.value);
}
