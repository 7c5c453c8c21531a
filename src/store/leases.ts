import type { Lane } from '../core/lane.ts';
import type { Session, Statement } from './database.ts';
import type { Lease } from './lanes.ts';

/** Who drives what, and every switch that a driver or a router obeys. */
export interface Roster {
  /** Those with a running lease, in a fixed order. */
  workers: string[];
  lanes: RosterLane[];
  /** Lanes with a command waiting. */
  commanded: number[];
  /** Lanes with a withdrawal waiting that no other may pay. */
  tied: number[];
  /** Chains in recovery. */
  recovering: string[];
  /** Chains with unexplained payments that a withdrawal could match. */
  suspicious: string[];
  /** Changes whenever a freeze is made or lifted. */
  freezes: string;
}

export interface RosterLane extends Pick<Lane, 'id' | 'pausedByOperator'> {
  /** Null if it has none, or its owner's lease has run out. */
  owner: string | null;
  fence: number;
  checked: boolean;
  /** For another process's lane that is taking work. */
  funds: Lane['funds'] | null;
}

// A lease that ends far beyond this one dates from before the database's clock was set back. It is
// cut to size, or a dead process would keep its lanes until the clock caught up.
const RENEW: Statement = {
  name: 'renew-lease',
  text: `
    with cut as (
      update workers set lease_until = database_time() + $2 * interval '1 millisecond' + interval '10 seconds'
      where id = any(array(
        select id from workers
        where id <> $1 and lease_until > database_time() + $2 * interval '1 millisecond' + interval '1 minute'
        for no key update skip locked
      ))
    )
    insert into workers values ($1, database_time() + $2 * interval '1 millisecond')
    on conflict (id) do update set lease_until = excluded.lease_until`,
};

const ROSTER: Statement = {
  name: 'read-roster',
  text: `
    with alive as materialized (select id from workers where lease_until > database_time())
    select
      array(select id from alive order by id) as workers,
      coalesce((
        select json_agg(json_build_array(lanes.id, alive.id, fence, checked, paused_by_operator,
          case when owner <> $1 and not unreconciled and not (condition -> 'stuck')::boolean
            and not (condition -> 'gap')::boolean then funds end) order by lanes.id)
        from lanes left join alive on alive.id = owner where not retired
      ), '[]') as lanes,
      array(select distinct lane_id from commands where not taken) as commanded,
      array(select distinct source_lane_id from withdrawals where queue = 'tied') as tied,
      array(select distinct chain from recoveries) as recovering,
      array(select distinct chain from unexplained where claimed_by is null and recipient is not null) as suspicious,
      (select count(*) || '/' || count(lifted_at) from freezes) as freezes`,
};

export async function renewLease(session: Session, worker: string, leaseMs: number): Promise<void> {
  await session.query(RENEW, [worker, leaseMs]);
}

export async function readRoster(session: Session, worker: string): Promise<Roster> {
  type Packed = [number, string | null, number, boolean, boolean, Lane['funds'] | null];
  type Row = Omit<Roster, 'lanes'> & { lanes: Packed[] };
  const [row] = (await session.query<Row>(ROSTER, [worker])) as [Row];
  const lanes = row.lanes.map(([id, owner, fence, checked, pausedByOperator, funds]) => ({
    id,
    owner,
    fence,
    checked,
    pausedByOperator,
    funds,
  }));
  return { ...row, lanes };
}

/** Takes those of the lanes that nobody else holds. One that is locked is left for the next try. */
export async function takeLanes(
  session: Session,
  worker: string,
  laneIds: readonly number[],
): Promise<Lease[]> {
  if (laneIds.length === 0) return [];
  const rows = await session.query<{ id: number; fence: string }>(
    `update lanes set owner = $1, fence = fence + 1, checked = false where id = any(array(
       select id from lanes where id = any($2) and not retired and not exists (
         select from workers where workers.id = owner and owner <> $1 and lease_until > database_time()
       ) for no key update skip locked
     )) returning id, fence`,
    [worker, laneIds],
  );
  await session.query(`delete from workers where lease_until < database_time() - interval '1 day'`);
  return rows
    .map(({ id, fence }) => ({ laneId: id, fence: Number(fence) }))
    .sort((a, b) => a.laneId - b.laneId);
}

export async function giveUpLane(session: Session, { laneId, fence }: Lease): Promise<void> {
  await session.query(
    'update lanes set owner = null, fence = fence + 1 where id = $1 and fence = $2',
    [laneId, fence],
  );
}

/** Frees all of a worker's lanes at once. */
export async function endLease(session: Session, worker: string): Promise<void> {
  await session.query('delete from workers where id = $1', [worker]);
}
