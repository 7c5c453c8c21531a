import { and, asc, desc, eq, gte, inArray, isNotNull, isNull, lt, lte, sql } from 'drizzle-orm';
import type { Database, Session } from '../../db/database.ts';
import { given, type Page, type PageQuery, pageOf } from '../../db/page.ts';
import type { Signoff } from '../rules/event.ts';
import { deliveries, receivers } from '../tables/webhooks.ts';
import { firstEventAfter, recordEvents } from './events.ts';
import { endOfEvents } from './horizon.ts';

export type ReceiverState = typeof receivers.$inferSelect;
export type Delivery = Omit<typeof deliveries.$inferSelect, 'id'>;

/** A new receiver gets what happens from now on. */
export async function registerReceivers(session: Session, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  const position = await endOfEvents(session);
  const rows = names.toSorted().map((name) => ({ name, position }));
  await session.orm.insert(receivers).values(rows).onConflictDoNothing();
}

/** Undefined while another live worker has it. Keeping one that is already held writes nothing. */
export async function claimReceiver(
  session: Session,
  name: string,
  worker: string,
): Promise<ReceiverState | undefined> {
  const named = eq(receivers.name, name);
  const ownerAlive = sql<boolean>`exists (
    select from workers where workers.id = owner and lease_until > database_time())`;
  const [found] = await session.orm
    .select({ state: receivers, ownerAlive })
    .from(receivers)
    .where(named);
  if (found?.state.owner === worker) return found.state;
  if (found?.ownerAlive) return undefined;
  const [taken] = await session.orm
    .update(receivers)
    .set({ owner: worker })
    .where(and(named, sql`not ${ownerAlive}`))
    .returning();
  return taken;
}

export function dueDeliveries(
  session: Session,
  receiver: string,
  now: number,
  limit: number,
): Promise<Delivery[]> {
  return session.orm
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.receiver, receiver), lte(deliveries.dueAt, now)))
    .orderBy(asc(deliveries.dueAt))
    .limit(limit);
}

/** What came of one round of sending. */
export interface DeliveryRound {
  before: ReceiverState;
  after: Pick<ReceiverState, 'position' | 'failingSince' | 'lastError'>;
  /** Event ids of retries that got through. */
  delivered: string[];
  undelivered: Delivery[];
}

/**
 * Moves the receiver on and keeps what it did not take, in one commit. Does nothing if another
 * worker has taken the receiver meanwhile, since that one sends the same events again.
 */
export function saveDeliveryRound(
  database: Database,
  round: DeliveryRound,
  now: number,
): Promise<void> {
  const { before, after, delivered, undelivered } = round;
  const own = eq(deliveries.receiver, before.name);
  return database.transaction(async (tx) => {
    const held = await tx.orm
      .update(receivers)
      .set(after)
      .where(and(eq(receivers.name, before.name), sql`owner = ${before.owner}`))
      .returning({ name: receivers.name });
    if (held.length === 0) return;

    if (delivered.length > 0) {
      await tx.orm.delete(deliveries).where(and(own, inArray(deliveries.eventId, delivered)));
    }
    // It is back, so what failed while it was away need not wait out its backoff.
    if (before.failingSince !== null && after.failingSince === null) {
      const missed = gte(deliveries.lastTriedAt, before.failingSince);
      await tx.orm
        .update(deliveries)
        .set({ dueAt: now })
        .where(and(own, isNotNull(deliveries.dueAt), missed));
    }
    if (undelivered.length === 0) return;
    await tx.orm
      .insert(deliveries)
      .values(undelivered)
      .onConflictDoUpdate({
        target: [deliveries.receiver, deliveries.eventId],
        set: {
          tries: sql`excluded.tries`,
          lastTriedAt: sql`excluded.last_tried_at`,
          lastError: sql`excluded.last_error`,
          dueAt: sql`excluded.due_at`,
        },
      });
  });
}

interface DeliveryFilter {
  receiver?: string;
  status?: 'retrying' | 'failed';
}

export async function listDeliveries(
  session: Session,
  filter: DeliveryFilter,
  page: PageQuery,
): Promise<Page<Delivery>> {
  const rows = await session.orm
    .select()
    .from(deliveries)
    .where(
      and(
        given(page.after?.[0], (id) => lt(deliveries.id, id)),
        given(filter.receiver, (name) => eq(deliveries.receiver, name)),
        given(filter.status, (status) =>
          status === 'failed' ? isNull(deliveries.dueAt) : isNotNull(deliveries.dueAt),
        ),
      ),
    )
    .orderBy(desc(deliveries.id))
    .limit(page.limit + 1);
  return pageOf(rows, page, ({ id }) => [id]);
}

/** Makes undelivered events due now, with their full time of retries again. Returns how many. */
export function resendDeliveries(
  database: Database,
  { receiver, eventId }: { receiver: string; eventId?: string },
  signoff: Signoff,
  now: number,
): Promise<number> {
  return database.transaction(async (tx) => {
    // The sender locks this row first too, so the two cannot deadlock.
    await tx.orm.select().from(receivers).where(eq(receivers.name, receiver)).for('update');
    const { rowCount } = await tx.orm
      .update(deliveries)
      .set({ dueAt: now, firstTriedAt: now, tries: 0 })
      .where(
        and(
          eq(deliveries.receiver, receiver),
          given(eventId, (id) => eq(deliveries.eventId, id)),
        ),
      );
    const data = { receiver, eventId: eventId ?? null, deliveries: rowCount ?? 0 };
    await recordEvents(tx, [{ type: 'webhook.resent', ...signoff, data }], now);
    return data.deliveries;
  });
}

export interface ReceiverBacklog
  extends Pick<ReceiverState, 'name' | 'failingSince' | 'lastError'> {
  retrying: number;
  failed: number;
  /** The time of the oldest event that has not been looked at for it yet. */
  behindSince: number | null;
}

export async function receiverBacklogs(
  session: Session,
  names: readonly string[],
): Promise<ReceiverBacklog[]> {
  if (names.length === 0) return [];
  const counting = (due: string) =>
    sql<number>`(select count(*)::integer from deliveries where receiver = name and due_at ${sql.raw(due)})`;
  const rows = await session.orm
    .select({ state: receivers, retrying: counting('is not null'), failed: counting('is null') })
    .from(receivers)
    .where(inArray(receivers.name, [...names]))
    .orderBy(asc(receivers.name));
  const backlogs: ReceiverBacklog[] = [];
  for (const { state, retrying, failed } of rows) {
    const behindSince = await firstEventAfter(session, state.position);
    const { name, failingSince, lastError } = state;
    backlogs.push({ name, failingSince, lastError, retrying, failed, behindSince });
  }
  return backlogs;
}
