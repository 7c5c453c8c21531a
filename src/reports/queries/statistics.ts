import type { Status } from '../../core/status.ts';
import { type Session, timestamp } from '../../db/database.ts';

/** A bucket is read in slices, so that its sample is spread over its whole length. */
const SLICES = 4;
const ROWS_PER_SLICE = 100;

interface Bucket {
  paid: number;
  notPaid: number;
  pending: number;
  /** From acceptance to finality, of those that were paid. */
  medianMs: number | null;
  p95Ms: number | null;
  sampled: boolean;
}

// A slice with more rows than are read is sized by the distance between its first and last `seq`,
// and each row that was read stands for its share of that. So the cost is the same at any volume.
const ACTIVITY = `
  with sample as (
    select slice, outcome, seq, last_seq, updated_at - created_at as took
    from generate_series(0, $3::integer * ${SLICES} - 1) as slice,
      lateral (select $1::timestamptz + slice * $2::interval as opens) as edge,
      lateral (
        select seq as last_seq from withdrawals
        where created_at >= opens and created_at < opens + $2::interval
        order by created_at desc, seq desc limit 1
      ) as newest,
      lateral (
        select outcome, seq, created_at, updated_at from withdrawals
        where created_at >= opens and created_at < opens + $2::interval
        order by created_at, seq limit ${ROWS_PER_SLICE}
      ) as oldest
  ),
  weights as (
    select slice, case when count(*) < ${ROWS_PER_SLICE} then 1
      else greatest(1, (max(last_seq) - min(seq) + 1)::float8 / count(*)) end as weight
    from sample group by slice
  )
  select slice / ${SLICES} as position, bool_or(weight > 1) as sampled,
    coalesce(sum(weight) filter (where outcome = 'paid'), 0)::integer as paid,
    coalesce(sum(weight) filter (where outcome = 'not_paid'), 0)::integer as "notPaid",
    coalesce(sum(weight) filter (where outcome = 'pending'), 0)::integer as pending,
    ${percentileMs(0.5)} as "medianMs", ${percentileMs(0.95)} as "p95Ms"
  from sample join weights using (slice) group by 1`;

function percentileMs(fraction: number): string {
  const took = `percentile_disc(${fraction}) within group (order by took)`;
  return `(extract(epoch from ${took} filter (where outcome = 'paid')) * 1000)::float8`;
}

const EMPTY: Bucket = {
  paid: 0,
  notPaid: 0,
  pending: 0,
  medianMs: null,
  p95Ms: null,
  sampled: false,
};

/** What has become of the withdrawals that were accepted in each bucket of time, oldest first. */
export async function readActivity(
  session: Session,
  { from, bucketMs, buckets }: { from: number; bucketMs: number; buckets: number },
): Promise<Bucket[]> {
  const rows = await session.query<Bucket & { position: number }>(ACTIVITY, [
    timestamp(from),
    `${bucketMs / SLICES} milliseconds`,
    buckets,
  ]);
  const found = new Map(rows.map(({ position, ...bucket }) => [position, bucket]));
  return Array.from({ length: buckets }, (_, position) => found.get(position) ?? EMPTY);
}

export interface BacklogGroup {
  chain: string;
  status: Status;
  count: number;
  undecided: number;
  oldestAt: Date;
  /** The longest that one with no open review has gone without a change. */
  stillSince: Date | null;
}

/** It reads only pending withdrawals, so its cost follows the backlog and not the history. */
export function readBacklog(session: Session): Promise<BacklogGroup[]> {
  return session.query<BacklogGroup>(
    `select chain, status, count(*)::integer, count(review)::integer as undecided,
       min(created_at) as "oldestAt", min(updated_at) filter (where review is null) as "stillSince"
     from withdrawals where outcome = 'pending' group by chain, status order by chain, status`,
  );
}
