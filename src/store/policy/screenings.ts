import { eq } from 'drizzle-orm';
import type { Progress } from '../../core/screening.ts';
import { type Session, timestamp } from '../database.ts';
import { screenings } from '../schema/policy.ts';

export interface Claim {
  chain: string;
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
  { chain, policyVersion, now, othersDueBy, until, limit }: Claim,
): Promise<Map<string, Progress>> {
  const rows = await session.query<{ id: string; progress: Progress | null }>(
    `with due as materialized (
       select id, progress from withdrawals left join screenings on withdrawal_id = id
       where queue = 'screening' and chain = $1 and due_at <= $2
         and (policy_version is null or policy_version = $3 or due_at <= $4)
       order by due_at limit $5 for no key update of withdrawals skip locked
     )
     update withdrawals set due_at = $6 from due where withdrawals.id = due.id
     returning due.id, due.progress`,
    [chain, timestamp(now), policyVersion, timestamp(othersDueBy), limit, timestamp(until)],
  );
  return new Map(rows.map(({ id, progress }) => [id, progress ?? {}]));
}

export async function saveScreenings(
  tx: Session,
  policyVersion: string,
  rows: readonly { id: string; progress: Progress }[],
): Promise<void> {
  if (rows.length === 0) return;
  await tx.query(
    `insert into screenings (withdrawal_id, policy_version, progress)
     select id, $2, progress from json_to_recordset($1) as saved (id uuid, progress jsonb)
     on conflict (withdrawal_id) do update
       set policy_version = excluded.policy_version, progress = excluded.progress`,
    [JSON.stringify(rows), policyVersion],
  );
}

export async function findScreening(session: Session, withdrawalId: string): Promise<Progress> {
  const [row] = await session.orm
    .select()
    .from(screenings)
    .where(eq(screenings.withdrawalId, withdrawalId));
  return row?.progress ?? {};
}
