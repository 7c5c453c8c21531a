import { and, asc, eq, inArray, not, sql } from 'drizzle-orm';
import { type Database, LOCKS, type Session } from '../../db/database.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { NewEvent, Signoff } from '../../events/rules/event.ts';
import type { Lane } from '../rules/lane.ts';
import { describeFunds, removalFindings } from '../rules/removal.ts';
import { lanes } from '../tables/lanes.ts';
import { unfinishedWork } from './orphans.ts';

type Removed = Pick<Lane, 'id' | 'label' | 'chain' | 'address' | 'funds'>;

const REMOVED = {
  id: lanes.id,
  label: lanes.label,
  chain: lanes.chain,
  address: lanes.address,
  funds: lanes.funds,
};

export async function lockRegistry(tx: Session): Promise<void> {
  await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.registry]);
}

/** Those that some running worker's config has, or that one of an older release holds. */
export async function claimedLanes(session: Session): Promise<Set<number>> {
  const rows = await session.query<{ id: number }>(
    `with alive as (select * from workers where lease_until > database_time())
     select jsonb_path_query(configured, '$[*].laneIds[*]')::integer as id from alive
     union select lanes.id from lanes join alive on alive.id = owner where configured is null`,
  );
  return new Set(rows.map(({ id }) => id));
}

/** It fences them, so a process that still has one can give it no slot. */
export async function retireLanes(tx: Session, ids: readonly number[], now: number): Promise<void> {
  if (ids.length === 0) return;
  const retired = await tx.orm
    .update(lanes)
    .set({ retired: true, removalAccepted: false, owner: null, fence: sql`fence + 1` })
    .where(and(inArray(lanes.id, [...ids]), not(lanes.retired)))
    .returning(REMOVED);
  const events = retired.flatMap((lane): NewEvent[] => [
    { type: 'lane.retired', data: { id: lane.label, address: lane.address } },
    ...removalFindings(lane).map((data) => ({ type: 'reconciliation.finding' as const, data })),
  ]);
  await recordEvents(tx, events, now);
}

/** Retires those that no running worker has. One with unfinished work stays, and shows as not driven. */
export function retireUnclaimed(
  database: Database,
  ids: readonly number[],
  now: number,
): Promise<void> {
  return database.transaction(async (tx) => {
    await lockRegistry(tx);
    await tx.query('select from lanes where id = any($1) order by id for no key update', [ids]);
    const kept = await claimedLanes(tx);
    for (const { id } of await unfinishedWork(tx)) kept.add(id);
    await retireLanes(
      tx,
      ids.filter((id) => !kept.has(id)),
      now,
    );
  });
}

/** Brings back lanes that were retired while a worker that has them was out of touch. */
export function reviveLanes(
  database: Database,
  ids: readonly number[],
  now: number,
): Promise<void> {
  return database.transaction(async (tx) => {
    await lockRegistry(tx);
    const revived = await tx.query<{ id: string; address: string }>(
      `update lanes set retired = false where id = any($1) and retired
         and not exists (select from lanes as other where other.label = lanes.label and not other.retired)
       returning label as id, address`,
      [ids],
    );
    await recordEvents(
      tx,
      revived.map((data) => ({ type: 'lane.added', data })),
      now,
    );
  });
}

/** Retired with money in them, which no operator has accepted yet. */
export async function listRemovals(session: Session): Promise<Removed[]> {
  const retired = await session.orm
    .select(REMOVED)
    .from(lanes)
    .where(and(lanes.retired.getSQL(), not(lanes.removalAccepted)))
    .orderBy(asc(lanes.id));
  return retired.filter(({ funds }) => describeFunds(funds));
}

/** Returns those that it accepted. Wallets that followed each other under one name share a label. */
export function acceptRemovals(
  database: Database,
  label: string,
  signoff: Signoff,
  now: number,
): Promise<Removed[]> {
  return database.transaction(async (tx) => {
    await lockRegistry(tx);
    const removals = (await listRemovals(tx)).filter((lane) => lane.label === label);
    for (const { id, address } of removals) {
      await tx.orm.update(lanes).set({ removalAccepted: true }).where(eq(lanes.id, id));
      const data = { id: label, address };
      await recordEvents(tx, [{ type: 'lane.removal_accepted', ...signoff, data }], now);
    }
    return removals;
  });
}
