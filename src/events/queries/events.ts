import { and, asc, eq, gte, lt, ne, sql } from 'drizzle-orm';
import type { JsonObject } from '../../core/json.ts';
import { outcomeOf, type Status } from '../../core/status.ts';
import { type Span, within } from '../../db/cutoff.ts';
import { type Session, timestamp } from '../../db/database.ts';
import { given, type PageQuery, type Period } from '../../db/page.ts';
import { storableJson } from '../../db/storable.ts';
import type { NewEvent } from '../rules/event.ts';
import { events } from '../tables/events.ts';
import { COMMIT_HORIZON, THIS_COMMIT } from './horizon.ts';

export const WITHDRAWAL_UPDATED = 'withdrawal.updated';
export const HISTORY_ARCHIVED = 'history.archived';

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

interface EventFilter extends Period, Span {
  actor?: string;
  withdrawalId?: string;
  type?: string;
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

/** How many files of events the archive has. Those from before `before` may be in them. */
export async function archivedEvents(
  session: Session,
): Promise<{ files: number; before: string | null }> {
  const [row] = await session.query<{ files: number; before: string | null }>(
    `select count(*)::integer as files, max(data ->> 'before') as before from events
     where type = '${HISTORY_ARCHIVED}' and type <> '${WITHDRAWAL_UPDATED}' and data ->> 'kind' = 'events'`,
  );
  return row ?? { files: 0, before: null };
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

/**
 * Oldest first. A reader that continues from the last position misses nothing. `end` is an earlier
 * answer of `endOfEvents`, up to which the reading is then whole.
 */
export async function readEvents(
  session: Session,
  filter: EventFilter,
  { after, limit }: PageQuery,
  end?: number[],
): Promise<StoredEvent[]> {
  const [commit = 0, id = 0, step = 0] = after ?? [];
  const rows = await session.orm
    .select({
      event: events,
      requestId: sql<string | null>`withdrawals.request_id`,
      userId: sql<string | null>`withdrawals.user_id`,
    })
    .from(events)
    .leftJoin(sql`withdrawals`, sql`withdrawals.id = ${events.withdrawalId}`)
    .where(
      and(
        sql`(${events.commit}, ${events.id}) >= (${commit}, ${id})`,
        lt(events.commit, end?.[0] ?? sql.raw(COMMIT_HORIZON)),
        within(filter, events.commit, events.at),
        given(filter.actor, (value) => eq(events.actor, value)),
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
      const expanded = expandEvent(event, { id: event.withdrawalId, requestId, userId });
      return event.commit === commit && event.id === id ? expanded.slice(step) : expanded;
    })
    .slice(0, limit);
}

/** A row holds every status that its withdrawal passed in one commit, and each is an event. */
export function expandEvent(
  row: typeof events.$inferSelect,
  withdrawal: JsonObject,
): StoredEvent[] {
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
