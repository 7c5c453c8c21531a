import type { Policy } from '../../core/policy/policy.ts';
import type { Database } from '../database.ts';
import { recordEvents } from '../events.ts';

const SET = `
  insert into settings (key, value) values ('policy_version', $1)
  on conflict (key) do update set value = excluded.value where settings.value <> excluded.value
  returning key`;

const UNSET = `delete from settings where key = 'policy_version' returning key`;

/** Puts the rules in the event log when they change, so that any decision's version can be read. */
export function recordPolicy(
  database: Database,
  policy: Policy | undefined,
  now: number,
): Promise<void> {
  return database.transaction(async (tx) => {
    const changed = await (policy ? tx.query(SET, [policy.version]) : tx.query(UNSET));
    if (changed.length === 0) return;
    const data = { version: policy?.version ?? null, rules: policy?.declared ?? null };
    await recordEvents(tx, [{ type: 'policy.changed', data }], now);
  });
}
