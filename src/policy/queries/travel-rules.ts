import { randomBytes } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { invariant } from '../../core/errors.ts';
import type { Session } from '../../db/database.ts';
import { travelRules } from '../tables.ts';

/** For data that arrives while the config has no key. Every process finds the same one. */
export async function storedTravelRuleKey(session: Session): Promise<Uint8Array> {
  const [row] = await session.query<{ value: string }>(
    `insert into settings (key, value) values ('travel_rule_key', $1)
     on conflict (key) do update set value = settings.value returning value`,
    [randomBytes(32).toString('hex')],
  );
  invariant(row, 'an upsert returns its row');
  return Buffer.from(row.value, 'hex');
}

export async function insertTravelRules(
  tx: Session,
  rows: readonly { withdrawalId: string; sealed: string }[],
): Promise<void> {
  if (rows.length > 0) await tx.orm.insert(travelRules).values([...rows]);
}

/** Still encrypted, by withdrawal. */
export async function findTravelRules(
  session: Session,
  withdrawalIds: readonly string[],
): Promise<Map<string, string>> {
  const rows = await session.orm
    .select()
    .from(travelRules)
    .where(sql`${travelRules.withdrawalId} = any(${sql.param(withdrawalIds)}::uuid[])`);
  return new Map(rows.map(({ withdrawalId, sealed }) => [withdrawalId, sealed]));
}
