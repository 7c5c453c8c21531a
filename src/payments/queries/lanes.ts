import { and, asc, eq, getTableColumns, inArray, not, sql } from 'drizzle-orm';
import { type Database, type Session, type Statement, timestamp } from '../../db/database.ts';
import { storableJson } from '../../db/storable.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { Lane, LaneState } from '../rules/lane.ts';
import { UNKNOWN_ADDRESS } from '../rules/wallet.ts';
import { lanes } from '../tables/lanes.ts';
import { SHARE_GATE } from './gate.ts';

/** The right to write to a lane, for as long as nobody else has taken it. */
export interface Lease {
  laneId: number;
  fence: number;
}

export class LeaseLost extends Error {
  override readonly name = 'LeaseLost';
}

const locking = (name: string, also: string): Statement => ({
  name,
  writesNothing: true,
  text: `
    select paused_by_operator as "pausedByOperator" ${also}
    from (select * from lanes where id = $1 and fence = $2 for no key update) as lane`,
});

const LOCK = {
  plain: locking('lock-lane', ''),
  gated: locking('lock-lane-gated', `, ${SHARE_GATE}`),
};

const SAVE: Statement = {
  name: 'save-lane',
  text: `
    update lanes set next_nonce = $2, condition = $3, funds = $4, unreconciled = $5,
      reconciled_at = $6, books_height = $7, memory = $8, history_cursor = $9, problem = $10,
      shortfalls = $11, abilities = $12
    where id = $1`,
};

/** Starts every lane write. A `gated` one also passes the gate. */
export async function lockLane(
  tx: Session,
  { laneId, fence }: Lease,
  gated: boolean,
): Promise<Pick<Lane, 'pausedByOperator'>> {
  const [lane] = await tx.query<Pick<Lane, 'pausedByOperator'>>(gated ? LOCK.gated : LOCK.plain, [
    laneId,
    fence,
  ]);
  if (!lane) throw new LeaseLost('another process has taken the lane');
  return { pausedByOperator: lane.pausedByOperator };
}

export async function saveLane(tx: Session, laneId: number, state: LaneState): Promise<void> {
  await tx.write(SAVE, [
    laneId,
    state.nextNonce,
    JSON.stringify(state.condition),
    JSON.stringify(state.funds),
    state.unreconciled,
    state.reconciledAt === null ? null : timestamp(state.reconciledAt),
    state.booksHeight,
    JSON.stringify(state.memory),
    JSON.stringify(state.historyCursor),
    state.problem && storableJson(state.problem),
    state.shortfalls && JSON.stringify(state.shortfalls),
    state.abilities && JSON.stringify(state.abilities),
  ]);
}

export async function markChecked(session: Session, { laneId, fence }: Lease): Promise<void> {
  await session.orm
    .update(lanes)
    .set({ checked: true })
    .where(and(eq(lanes.id, laneId), eq(lanes.fence, fence)));
}

/** Gives a lane the address that it lacked, unless another lane has that one. */
export async function fillInAddress(
  tx: Session,
  laneId: number,
  address: string,
): Promise<boolean> {
  const rows = await tx.query(
    `update lanes set address = $2 where id = $1 and (address = $2 or starts_with(address, $3))
       and not exists (
         select from lanes as other where other.network = lanes.network and other.address = $2 and other.id <> $1
       ) returning id`,
    [laneId, address, UNKNOWN_ADDRESS],
  );
  return rows.length > 0;
}

const LANE = {
  ...getTableColumns(lanes),
  driven: sql<boolean>`exists (
    select from workers where workers.id = owner and lease_until > database_time()
  )`,
};

export async function findLane(session: Session, id: number): Promise<Lane | undefined> {
  return (await session.orm.select(LANE).from(lanes).where(eq(lanes.id, id)))[0];
}

export async function findLanes(session: Session, ids: readonly number[]): Promise<Lane[]> {
  if (ids.length === 0) return [];
  return session.orm
    .select(LANE)
    .from(lanes)
    .where(inArray(lanes.id, [...new Set(ids)]));
}

export async function findLaneByLabel(session: Session, label: string): Promise<Lane | undefined> {
  return (
    await session.orm
      .select(LANE)
      .from(lanes)
      .where(and(eq(lanes.label, label), not(lanes.retired)))
  )[0];
}

/** Those in the config. */
export function listLanes(session: Session): Promise<Lane[]> {
  return session.orm.select(LANE).from(lanes).where(not(lanes.retired)).orderBy(asc(lanes.id));
}

export type LaneName = Pick<
  Lane,
  'id' | 'label' | 'chain' | 'address' | 'problem' | 'abilities'
> & {
  retired: boolean;
};

/** Every lane that there has ever been. */
export function listLaneNames(session: Session): Promise<LaneName[]> {
  const { id, label, chain, address, problem, abilities, retired } = lanes;
  return session.orm.select({ id, label, chain, address, problem, abilities, retired }).from(lanes);
}

/** It waits for the row's lock, so once a pause returns the lane stores nothing more. */
export function setOperatorPause(
  database: Database,
  lane: Lane,
  paused: boolean,
  signoff: Signoff,
  now: number,
): Promise<Lane> {
  return database.transaction(async (tx) => {
    const [after] = await tx.orm
      .update(lanes)
      .set({ pausedByOperator: paused })
      .where(eq(lanes.id, lane.id))
      .returning(LANE);
    await recordEvents(
      tx,
      [{ type: paused ? 'lane.paused' : 'lane.resumed', ...signoff, data: { id: lane.label } }],
      now,
    );
    return after ?? lane;
  });
}

export type OperatorPause = Signoff & { label: string; at: Date };

/** Who last paused each of these lanes, and why. */
export async function latestPauses(session: Session, labels: string[]): Promise<OperatorPause[]> {
  if (labels.length === 0) return [];
  return session.query<OperatorPause>(
    `select distinct on (label) data ->> 'id' as label, actor, note, at from events
     where type = 'lane.paused' and data ->> 'id' = any($1) order by label, commit desc, id desc`,
    [labels],
  );
}
