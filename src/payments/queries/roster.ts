import type { Session, Statement } from '../../db/database.ts';
import { ASSET_STOPPED, type Lane } from '../rules/lane.ts';
import { type Configured, contendersFor, groupOf, type LaneGroup } from '../rules/sharing.ts';
import { shareOf, type Wallet } from '../rules/wallet.ts';
import type { Lease } from './lanes.ts';
import { TERMS, termsOf } from './terms.ts';

/** Who drives what, and what else drivers and routers must know of the other processes' doings. */
export interface Roster {
  /** Those with a running lease, in a fixed order. */
  workers: string[];
  configured: Configured;
  lanes: RosterLane[];
  /** Changes with the workers, their configs or the lanes. */
  version: string;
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

export interface RosterLane extends Pick<Lane, 'id' | 'chain' | 'backend' | 'pausedByOperator'> {
  /** Null if it has none, or its owner's lease has run out. */
  owner: string | null;
  fence: number;
  checked: boolean;
  /** The workers that should share it. */
  contenders: string[];
  /** Whether its owner gives it withdrawals that name no lane. Undefined if that does not say. */
  pooled: boolean | undefined;
  /** For another process's lane that is taking work. */
  funds: Lane['funds'] | null;
}

const ROSTER: Statement = {
  name: 'read-roster',
  text: `
    with alive as materialized (select id, configured from workers where lease_until > database_time()),
    parts as materialized (
      select coalesce((select json_object_agg(id, configured order by id) from alive), '{}') as configured,
        coalesce((
          select json_agg(json_build_array(lanes.id, chain, backend, alive.id, fence, checked, paused_by_operator,
            case when owner <> $1 and not unreconciled and not (condition -> 'stuck')::boolean
              and not (condition -> 'gap')::boolean
              and (problem is null or problem ->> 'code' = '${ASSET_STOPPED}') then funds end) order by lanes.id)
          from lanes left join alive on alive.id = owner where not retired
        ), '[]') as lanes
    )
    select
      array(select id from alive order by id) as workers, version,
      case when version <> $2 then json_build_array(configured, lanes) end as changed,
      array(select distinct lane_id from commands where not taken) as commanded,
      array(select distinct source_lane_id from withdrawals where queue = 'tied') as tied,
      array(select distinct chain from recoveries) as recovering,
      array(select distinct chain from unexplained where claimed_by is null and recipient is not null) as suspicious,
      (select count(*) || '/' || count(lifted_at) from freezes) as freezes
    from parts, encode(sha256(convert_to(configured::text || lanes::text, 'UTF8')), 'hex') as version`,
};

/** Where its version is that of the `last`, the lanes are neither sent nor parsed again. */
export async function readRoster(session: Session, worker: string, last?: Roster): Promise<Roster> {
  type Packed = [
    number,
    string,
    string,
    string | null,
    number,
    boolean,
    boolean,
    Lane['funds'] | null,
  ];
  type Row = Omit<Roster, 'configured' | 'lanes'> & { changed: [Configured, Packed[]] | null };
  const [{ changed, ...row }] = (await session.query<Row>(ROSTER, [
    worker,
    last?.version ?? '',
  ])) as [Row];
  if (!changed) return { ...(last as Roster), ...row };
  const [configured, packed] = changed;
  const lanes = packed.map(
    ([id, chain, backend, owner, fence, checked, pausedByOperator, funds]) => ({
      id,
      chain,
      backend,
      owner,
      fence,
      checked,
      pausedByOperator,
      funds,
      contenders: contendersFor({ id, chain, backend }, configured),
      pooled: groupOf((owner && configured[owner]) || [], { id, chain, backend })?.pooled,
    }),
  );
  return { ...row, configured, lanes };
}

/** `wallets` is by lane id. */
export function laneGroupsOf(wallets: ReadonlyMap<number, Wallet>): LaneGroup[] {
  const groups = new Map<string, LaneGroup>();
  for (const [id, wallet] of wallets) {
    const { chain, backend } = wallet;
    const names = { chain: chain.settings.id, backend, pooled: shareOf(wallet) > 0 };
    const key = JSON.stringify(names);
    const group = groups.get(key) ?? { ...names, terms: termsOf(chain), laneIds: [] };
    groups.set(key, group);
    group.laneIds.push(id);
  }
  return [...groups.values()];
}

// A newer config may have renamed the lane's chain, changed its backend, or stored slots in it under
// a provider account or an asset that this process does not have.
const TAKE = `
  update lanes set owner = $1, fence = fence + 1, checked = false where id = any(array(
    select id from lanes
    join json_to_recordset($2) as ours (id integer, chain text, backend text, account text, terms text[])
      using (id, chain, backend)
    where not retired and not exists (
      select from workers where workers.id = owner and owner <> $1 and lease_until > database_time()
    ) and not exists (
      select from slots where lane_id = lanes.id and ended_at is null and (
        slots.account is distinct from ours.account or exists (
          select from withdrawals where withdrawals.id = any(withdrawal_ids) and slot_id = slots.id
            and outcome = 'pending' and ${TERMS} <> all(terms)
        )
      )
    ) for no key update of lanes skip locked
  )) returning id, fence`;

/**
 * Takes those of the lanes that nobody else holds, and that its wallets can drive as they stand.
 * One that is locked is left for the next try.
 */
export async function takeLanes(
  session: Session,
  worker: string,
  wallets: readonly (readonly [laneId: number, Wallet])[],
): Promise<Lease[]> {
  if (wallets.length === 0) return [];
  const ours = wallets.map(([id, { chain, backend, sender }]) => ({
    id,
    chain: chain.settings.id,
    backend,
    account: sender.account,
    terms: termsOf(chain),
  }));
  const rows = await session.query<{ id: number; fence: string }>(TAKE, [
    worker,
    JSON.stringify(ours),
  ]);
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
