import { and, asc, eq, not } from 'drizzle-orm';
import type { Signoff } from '../core/event.ts';
import type { Lane, LaneState } from '../core/lane.ts';
import { type Database, type Session, type Statement, timestamp } from './database.ts';
import { recordEvents } from './events.ts';
import { PASS_GATE } from './gate.ts';
import { lanes } from './schema/lanes.ts';
import { storableJson } from './storable.ts';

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
  gated: locking('lock-lane-gated', `, ${PASS_GATE}`),
};

const SAVE: Statement = {
  name: 'save-lane',
  text: `
    update lanes set next_nonce = $2, condition = $3, funds = $4, unreconciled = $5,
      reconciled_at = $6, books_height = $7, memory = $8, history_cursor = $9, problem = $10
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
  ]);
}

export async function markChecked(session: Session, { laneId, fence }: Lease): Promise<void> {
  await session.orm
    .update(lanes)
    .set({ checked: true })
    .where(and(eq(lanes.id, laneId), eq(lanes.fence, fence)));
}

export async function findLane(session: Session, id: number): Promise<Lane | undefined> {
  return (await session.orm.select().from(lanes).where(eq(lanes.id, id)))[0];
}

export async function findLaneByLabel(session: Session, label: string): Promise<Lane | undefined> {
  return (
    await session.orm
      .select()
      .from(lanes)
      .where(and(eq(lanes.label, label), not(lanes.retired)))
  )[0];
}

/** Those in the config. */
export function listLanes(session: Session): Promise<Lane[]> {
  return session.orm.select().from(lanes).where(not(lanes.retired)).orderBy(asc(lanes.id));
}

export type LaneName = Pick<Lane, 'id' | 'label' | 'chain' | 'address' | 'problem'> & {
  retired: boolean;
};

/** Every lane that there has ever been. */
export function listLaneNames(session: Session): Promise<LaneName[]> {
  const { id, label, chain, address, problem, retired } = lanes;
  return session.orm.select({ id, label, chain, address, problem, retired }).from(lanes);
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
      .returning();
    await recordEvents(
      tx,
      [{ type: paused ? 'lane.paused' : 'lane.resumed', ...signoff, data: { id: lane.label } }],
      now,
    );
    return after ?? lane;
  });
}
