import { eq } from 'drizzle-orm';
import type { ScreeningProgress } from '../../core/screening.ts';
import { type Session, timestamp } from '../../db/database.ts';
import { screenings } from '../tables.ts';

export interface ScreeningClaim {
  chain: string;
  /** Another process's config may give the chain's name to another network. */
  network: string;
  policyVersion: string;
  now: number;
  /** One that was accepted under another policy is left to that policy's processes until then. */
  othersDueBy: number;
  /** When someone else may take it, if this process has said nothing more. */
  until: number;
  limit: number;
}

/** Takes withdrawals that are due for a check, and gives each one's progress by its id. */
export async function claimScreenings(
  session: Session,
  { chain, network, policyVersion, now, othersDueBy, until, limit }: ScreeningClaim,
): Promise<Map<string, ScreeningProgress>> {
  const rows = await session.query<{ id: string; progress: ScreeningProgress | null }>(
    `with due as materialized (
       select id, progress from withdrawals left join screenings on withdrawal_id = id
       where queue = 'screening' and chain = $1 and network = $7 and due_at <= $2
         and (policy_version is null or policy_version = $3 or due_at <= $4)
       order by due_at limit $5 for no key update of withdrawals skip locked
     )
     update withdrawals set due_at = $6 from due where withdrawals.id = due.id
     returning due.id, due.progress`,
    [
      chain,
      timestamp(now),
      policyVersion,
      timestamp(othersDueBy),
      limit,
      timestamp(until),
      network,
    ],
  );
  return new Map(rows.map(({ id, progress }) => [id, progress ?? {}]));
}

export async function saveScreenings(
  tx: Session,
  policyVersion: string,
  rows: readonly { id: string; progress: ScreeningProgress }[],
): Promise<void> {
  if (rows.length === 0) return;
  await tx.write(
    `insert into screenings (withdrawal_id, policy_version, progress)
     select id, $2, progress from json_to_recordset($1) as saved (id uuid, progress jsonb)
     on conflict (withdrawal_id) do update
       set policy_version = excluded.policy_version, progress = excluded.progress`,
    [JSON.stringify(rows), policyVersion],
  );
}

/** Takes ended withdrawals that one of `screeners` has yet to hear of, and gives their progress. */
export async function claimReports(
  session: Session,
  claim: { screeners: string[]; now: number; until: number; limit: number },
): Promise<Map<string, ScreeningProgress>> {
  const rows = await session.query<{ id: string; progress: ScreeningProgress }>(
    `with due as materialized (
       select id from screenings join withdrawals on id = withdrawal_id
       where report_due_at <= $1 and outcome <> 'pending' and progress ?| $2::text[]
       order by report_due_at limit $3 for no key update of screenings skip locked
     )
     update screenings set report_due_at = $4 from due where withdrawal_id = due.id
     returning due.id, progress`,
    [timestamp(claim.now), claim.screeners, claim.limit, timestamp(claim.until)],
  );
  return new Map(rows.map(({ id, progress }) => [id, progress]));
}

/** A `dueAt` of null says that no report is owed. */
export async function rescheduleReports(
  session: Session,
  reports: readonly { id: string; dueAt: number | null }[],
): Promise<void> {
  if (reports.length === 0) return;
  const rows = reports.map(({ id, dueAt }) => ({
    id,
    due: dueAt === null ? null : timestamp(dueAt),
  }));
  await session.query(
    `update screenings set report_due_at = due
     from json_to_recordset($1) as reports (id uuid, due timestamptz) where withdrawal_id = id`,
    [JSON.stringify(rows)],
  );
}

export async function findScreening(
  session: Session,
  withdrawalId: string,
): Promise<ScreeningProgress> {
  const [row] = await session.orm
    .select()
    .from(screenings)
    .where(eq(screenings.withdrawalId, withdrawalId));
  return row?.progress ?? {};
}
