import { type Session, timestamp } from '../../db/database.ts';
import { DAY_MS } from '../rules/limits.ts';
import type { MovementUsage } from '../rules/movements.ts';

/** A total that is older than this may have missed what a process without the rule took. */
const RECOUNT_MS = 60_000;

const GIVEN = `json_to_recordset($1) as given (maker text, kind text, asset text, total numeric, "perDay" numeric)`;

const asJson = (rows: readonly object[]): string =>
  JSON.stringify(rows, (_, value: unknown) => (typeof value === 'bigint' ? `${value}` : value));

/**
 * Locks the usages that `wanted` would add to, and so comes before any balance is locked. A stored
 * total only rises, so one that would send a movement to approvers is counted afresh first.
 */
export async function lockMovementUsages(
  tx: Session,
  wanted: readonly (MovementUsage & { perDay: bigint })[],
  { now, startedAt }: { now: number; startedAt: number },
): Promise<MovementUsage[]> {
  if (wanted.length === 0) return [];
  const given = asJson(wanted);
  await tx.write(
    `insert into movement_usages select distinct maker, kind, asset, 0, 'epoch'::timestamptz from ${GIVEN}
     order by 1, 2, 3 on conflict (maker, kind, asset) do update set total = movement_usages.total`,
    [given],
  );
  await tx.write(
    `update movement_usages as usage set counted_at = $2, total = (
       select coalesce(sum(amount), 0) from movements
       where created_by = usage.maker and created_at > $3 and movements.kind = usage.kind
         and movements.asset = usage.asset and review is null and refusal is null
     )
     from (select maker, kind, asset, sum(total) as total, min("perDay") as most from ${GIVEN} group by 1, 2, 3) as demand
     where (usage.maker, usage.kind, usage.asset) = (demand.maker, demand.kind, demand.asset)
       and (counted_at <= $4 or usage.total + demand.total > demand.most)`,
    [
      given,
      timestamp(now),
      timestamp(now - DAY_MS),
      timestamp(Math.max(startedAt, now - RECOUNT_MS)),
    ],
  );
  const rows = await tx.query<Omit<MovementUsage, 'total'> & { total: string }>(
    `select maker, kind, asset, total from movement_usages
     where (maker, kind, asset) in (select maker, kind, asset from ${GIVEN})`,
    [given],
  );
  return rows.map((row) => ({ ...row, total: BigInt(row.total) }));
}

export async function saveMovementUsages(
  tx: Session,
  usages: readonly MovementUsage[],
): Promise<void> {
  if (usages.length === 0) return;
  await tx.write(
    `update movement_usages as usage set total = given.total from ${GIVEN}
     where (usage.maker, usage.kind, usage.asset) = (given.maker, given.kind, given.asset)`,
    [asJson(usages)],
  );
}
