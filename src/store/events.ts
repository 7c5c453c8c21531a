import { setTimeout as sleep } from 'node:timers/promises';
import { and, asc, eq, gte, lt, ne, sql } from 'drizzle-orm';
import type { NewEvent } from '../core/event.ts';
import type { JsonObject } from '../core/json.ts';
import { outcomeOf, type Status } from '../core/status.ts';
import { type Session, timestamp } from './database.ts';
import { given, type PageQuery, type Period } from './page.ts';
import { events } from './schema/events.ts';
import { withdrawals } from './schema/withdrawals.ts';
import { storableJson } from './storable.ts';

export const WITHDRAWAL_UPDATED = 'withdrawal.updated';

const OFFSET = `(select value::bigint from settings where key = 'commit_offset')`;

export const THIS_COMMIT = `(select pg_current_xact_id()::text::bigint + ${OFFSET})`;

const NEXT_COMMIT = `(pg_snapshot_xmax(pg_current_snapshot())::text::bigint + ${OFFSET})`;

/**
 * Every commit below this has ended, so no event can still appear before it. A server numbers all
 * its databases' transactions together, and those that are known to be another's do not count.
 */
export const HORIZON = `(
  select coalesce(min(running::text::bigint) + ${OFFSET}, ${NEXT_COMMIT})
  from pg_snapshot_xip(pg_current_snapshot()) as running
  where not exists (
    select from pg_stat_activity where backend_xid = running::xid and datname <> current_database()
  )
)`;

const CATCH_UP = { tries: 50, pauseMs: 20 };

export interface StoredEvent {
  id: string;
  type: string;
  at: number;
  actor: string | null;
  note: string | null;
  data: JsonObject;
  /** Reading after this gives the next event. */
  position: number[];
}

interface EventFilter extends Period {
  withdrawalId?: string;
  type?: string;
}

/** As the API, the exports and webhooks all give it. */
export function showEvent({ id, type, at, actor, note, data }: StoredEvent): JsonObject {
  return { id, type, timestamp: timestamp(at), actor, note, data };
}

export async function recordEvents(
  tx: Session,
  added: readonly NewEvent[],
  now: number,
): Promise<void> {
  if (added.length === 0) return;
  await tx.write(
    `insert into events (commit, at, type, actor, note, withdrawal_id, data)
     select ${THIS_COMMIT}, $2, type, actor, note, "withdrawalId", data
     from json_to_recordset($1) as added (type text, actor text, note text, "withdrawalId" uuid, data jsonb)`,
    [storableJson(added), timestamp(now)],
  );
}

/** The position after every event that can be read now. */
export async function endOfEvents(session: Session): Promise<number[]> {
  const [row] = await session.query<{ horizon: string }>(`select ${HORIZON} as horizon`);
  return [Number(row?.horizon), 0, 0];
}

/** As `endOfEvents`, after a moment for older commits to end, so that callers see their own writes. */
export async function caughtUpEndOfEvents(session: Session): Promise<number[]> {
  const [row] = await session.query<{ next: string }>(`select ${NEXT_COMMIT} as next`);
  for (let tries = 1; ; tries++) {
    const end = await endOfEvents(session);
    if (Number(end[0]) >= Number(row?.next) || tries === CATCH_UP.tries) return end;
    await sleep(CATCH_UP.pauseMs);
  }
}

/** When the next event happened, even if an older commit that is still open hides it from readers. */
export async function firstEventAfter(
  session: Session,
  [commit = 0, id = 0]: number[],
): Promise<number | null> {
  const [next] = await session.orm
    .select({ at: events.at })
    .from(events)
    .where(sql`(${events.commit}, ${events.id}) > (${commit}, ${id})`)
    .orderBy(asc(events.commit), asc(events.id))
    .limit(1);
  return next?.at ?? null;
}

/** Oldest first. A reader that continues from the last position misses nothing. */
export async function readEvents(
  session: Session,
  filter: EventFilter,
  { after, limit }: PageQuery,
): Promise<StoredEvent[]> {
  const [commit = 0, id = 0, step = 0] = after ?? [];
  const rows = await session.orm
    .select({ event: events, requestId: withdrawals.requestId, userId: withdrawals.userId })
    .from(events)
    .leftJoin(withdrawals, eq(withdrawals.id, events.withdrawalId))
    .where(
      and(
        sql`(${events.commit}, ${events.id}) >= (${commit}, ${id})`,
        lt(events.commit, sql.raw(HORIZON)),
        given(filter.withdrawalId, (value) => eq(events.withdrawalId, value)),
        given(filter.type, (value) => eq(events.type, value)),
        filter.type && filter.type !== WITHDRAWAL_UPDATED
          ? ne(events.type, WITHDRAWAL_UPDATED)
          : undefined,
        given(filter.from, (value) => gte(events.at, value)),
        given(filter.to, (value) => lt(events.at, value)),
      ),
    )
    .orderBy(asc(events.commit), asc(events.id))
    .limit(limit + 1);

  return rows
    .flatMap(({ event, requestId, userId }) => {
      const expanded = expand(event, { id: event.withdrawalId, requestId, userId });
      return event.commit === commit && event.id === id ? expanded.slice(step) : expanded;
    })
    .slice(0, limit);
}

function expand(row: typeof events.$inferSelect, withdrawal: JsonObject): StoredEvent[] {
  const { commit, id, type, at, actor, note, version } = row;
  const event = (step: number, data: JsonObject): StoredEvent => ({
    id: `${commit}-${id}-${step}`,
    type,
    at,
    actor,
    note,
    data,
    position: [commit, id, step + 1],
  });
  if (row.statuses === null || version === null) return [event(0, row.data ?? {})];

  const statuses = row.statuses.split(' ') as Status[];
  return statuses.map((status, step) => {
    const stepsLeft = statuses.length - 1 - step;
    return event(step, {
      ...withdrawal,
      status,
      outcome: outcomeOf(status),
      reason: stepsLeft === 0 ? (row.data?.reason ?? null) : null,
      txHash: status === 'ROUTED' ? null : (row.data?.txHash ?? null),
      version: version - stepsLeft,
    });
  });
}
