import { sql } from 'drizzle-orm';
import type { Session } from '../database.ts';
import { travelRules } from '../schema/policy.ts';

export async function insertTravelRules(
  tx: Session,
  rows: readonly { withdrawalId: string; sealed: string }[],
): Promise<void> {
  if (rows.length > 0) await tx.orm.insert(travelRules).values([...rows]);
}

/** Still sealed, by withdrawal. */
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
