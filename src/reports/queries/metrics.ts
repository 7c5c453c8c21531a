import { eq } from 'drizzle-orm';
import type { Status } from '../../core/status.ts';
import type { Database, Session } from '../../db/database.ts';
import { WITHDRAWAL_UPDATED } from '../../events/queries/events.ts';
import { COMMIT_HORIZON, endOfEvents } from '../../events/queries/horizon.ts';
import { BUCKET_SECONDS, type StatusChanges, Tally } from '../metrics/tally.ts';
import { tallies } from '../tables.ts';

// Nothing here reads a withdrawal that ended before the last scrape.

const NAME = 'withdrawals';
const ROWS_PER_COMMIT = 2000;

// Each lateral has a limit, which keeps the planner to one index look-up for each event.
const STEPS = `
  select chain, label as lane, "left", statuses, count(*)::text,
    width_bucket(stage_ms - 1, $3::bigint[]) as "stageBucket", sum(stage_ms) as "stageMs",
    width_bucket(life_ms - 1, $3::bigint[]) as "lifeBucket", sum(life_ms) as "lifeMs",
    sum(network_fee) as "networkFee"
  from (
    select withdrawal.chain, label, "left", statuses, coalesce(network_fee, 0) as network_fee,
      greatest(extract(epoch from at - since) * 1000, 0)::bigint as stage_ms,
      greatest(extract(epoch from at - created_at) * 1000, 0)::bigint as life_ms
    from (
      select * from events where (commit, id) > ($1, $2) and (commit, id) <= ($4, $5) and statuses is not null
    ) as step
    cross join lateral (
      select chain, lane_id, network_fee, created_at from withdrawals where id = step.withdrawal_id limit 1
    ) as withdrawal
    left join lateral (
      select split_part(statuses, ' ', -1) as "left", at as since from events
      where withdrawal_id = step.withdrawal_id and version < step.version order by version desc limit 1
    ) as previous on true
    left join lanes on lanes.id = lane_id
  ) as steps
  group by chain, label, "left", statuses, "stageBucket", "lifeBucket"`;

const LAST_OF_PAGE = `
  select commit, id, count(*) over ()::integer as size from (
    select commit, id from events where (commit, id) > ($1, $2) and commit < ${COMMIT_HORIZON}
    order by commit, id limit ${ROWS_PER_COMMIT}
  ) as page order by commit desc, id desc limit 1`;

/** Adds the next events to the tally, which starts at the first call. `more` if some are left. */
export async function advanceTally(
  database: Database,
): Promise<{ tally: Tally; position: number[]; more: boolean }> {
  return database.transaction(async (tx) => {
    const named = eq(tallies.name, NAME);
    const [stored] = await tx.orm.select().from(tallies).where(named).for('update');
    const { position, totals } = stored ?? { position: await endOfEvents(tx), totals: {} };
    const tally = new Tally(totals);
    if (!stored) {
      await tx.orm.insert(tallies).values({ name: NAME, position, totals }).onConflictDoNothing();
      return { tally, position, more: false };
    }

    const from = position.slice(0, 2);
    const [last] = await tx.query<{ commit: string; id: string; size: number }>(LAST_OF_PAGE, from);
    if (!last) return { tally, position, more: false };
    const to = [Number(last.commit), Number(last.id)];
    for (const steps of await readSteps(tx, from, to)) tally.count(steps);
    await tx.orm.update(tallies).set({ position: to, totals: tally.totals }).where(named);
    return { tally, position: to, more: last.size === ROWS_PER_COMMIT };
  });
}

async function readSteps(tx: Session, from: number[], to: number[]): Promise<StatusChanges[]> {
  type Summed = 'count' | 'stageMs' | 'lifeMs' | 'networkFee';
  type Row = Omit<StatusChanges, Summed | 'passed'> & Record<Summed | 'statuses', string>;
  const bounds = BUCKET_SECONDS.map((seconds) => seconds * 1000);
  const rows = await tx.query<Row>(STEPS, [...from, bounds, ...to]);
  return rows.map(({ statuses, count, stageMs, lifeMs, networkFee, ...rest }) => ({
    ...rest,
    passed: statuses.split(' ') as Status[],
    count: BigInt(count),
    stageMs: BigInt(stageMs),
    lifeMs: BigInt(lifeMs),
    networkFee: BigInt(networkFee),
  }));
}

interface OpenWithdrawals {
  chain: string;
  status: Status;
  count: number;
  /** When the one that has been in this status longest last changed. */
  since: Date;
}

export function openWithdrawals(session: Session): Promise<OpenWithdrawals[]> {
  return session.query(
    `select chain, status, count(*)::integer, min(updated_at) as since from withdrawals
     where outcome = 'pending' group by 1, 2`,
  );
}

export async function findingCounts(session: Session): Promise<Map<string, number>> {
  const rows = await session.query<{ code: string; count: number }>(
    `select data ->> 'code' as code, count(*)::integer from events
     where type = 'reconciliation.finding' and type <> '${WITHDRAWAL_UPDATED}' group by 1`,
  );
  return new Map(rows.map(({ code, count }) => [code, count]));
}

export async function countFreezes(session: Session): Promise<number> {
  const [row] = await session.query<{ count: number }>(
    'select count(*)::integer from freezes where lifted_at is null',
  );
  return row?.count ?? 0;
}
