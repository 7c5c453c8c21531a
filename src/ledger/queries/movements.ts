import { and, desc, eq, inArray, lt, type SQL, sql } from 'drizzle-orm';
import { formatAmount } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import type { Database, Session } from '../../db/database.ts';
import { given, type Page, type PageQuery, pageOf } from '../../db/page.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { NewEvent, Signoff } from '../../events/rules/event.ts';
import {
  countMovementVote,
  type Movement,
  type MovementStatus,
  movementPostings,
  statusOf,
} from '../rules/movement.ts';
import { movements } from '../tables.ts';
import { post } from './postings.ts';

export async function findMovements(session: Session, ids: string[]): Promise<Movement[]> {
  if (ids.length === 0) return [];
  return session.orm.select().from(movements).where(inArray(movements.id, ids));
}

/** True of a movement that lacks approvals. */
export const AWAITED = `(review is not null and jsonb_array_length(review -> 'approvals') < (review ->> 'required')::integer)`;

const HAS_STATUS: Record<MovementStatus, SQL> = {
  AWAITING_APPROVAL: sql`refusal is null and ${sql.raw(AWAITED)}`,
  APPLIED: sql`refusal is null and not ${sql.raw(AWAITED)}`,
  REJECTED: sql`refusal is not null`,
};

export async function listMovements(
  session: Session,
  filter: { status?: MovementStatus; kind?: Movement['kind']; review?: 'any' },
  page: PageQuery,
): Promise<Page<Movement>> {
  const rows = await session.orm
    .select()
    .from(movements)
    .where(
      and(
        given(page.after?.[0], (seq) => lt(movements.seq, seq)),
        given(filter.status, (status) => HAS_STATUS[status]),
        given(filter.kind, (kind) => eq(movements.kind, kind)),
        given(filter.review, () => sql`review is not null`),
      ),
    )
    .orderBy(desc(movements.seq))
    .limit(page.limit + 1);
  return pageOf(rows, page, ({ seq }) => [seq ?? 0]);
}

export async function insertMovements(tx: Session, added: Movement[], now: number): Promise<void> {
  if (added.length === 0) return;
  await tx.orm.insert(movements).values(added);
  const waiting = added.filter((movement) => statusOf(movement) === 'AWAITING_APPROVAL');
  await recordEvents(
    tx,
    waiting.map((one) => eventOf('movement.awaiting_approval', one)),
    now,
  );
  await book(tx, added, now);
}

/** Undefined if there is no such movement. The last approval applies it, in the same commit. */
export function voteOnMovement(
  database: Database,
  id: string,
  { ruling, ...signoff }: Signoff & { ruling: 'approve' | 'reject' },
  now: number,
): Promise<Movement | { refused: Reason } | undefined> {
  return database.transaction(async (tx) => {
    const [before] = await tx.orm
      .select()
      .from(movements)
      .where(eq(movements.id, id))
      .for('no key update');
    if (!before) return undefined;
    const after = countMovementVote(before, { ruling, ...signoff }, now);
    if ('refused' in after || after === before) return after;
    const { review, refusal } = after;
    await tx.orm.update(movements).set({ review, refusal }).where(eq(movements.id, id));
    const type = ruling === 'approve' ? 'movement.approved' : 'movement.rejected';
    await recordEvents(tx, [{ ...eventOf(type, after), ...signoff }], now);
    if (statusOf(after) !== statusOf(before)) await book(tx, [after], now);
    return after;
  });
}

async function book(tx: Session, changed: readonly Movement[], now: number): Promise<void> {
  const applied = changed.filter((movement) => statusOf(movement) === 'APPLIED');
  await post(tx, changed.flatMap(movementPostings), now);
  await recordEvents(
    tx,
    applied.map((one) => eventOf(`${one.kind}.applied`, one)),
    now,
  );
}

type MovementEvent = Extract<NewEvent['type'], `${'credit' | 'debit' | 'movement'}.${string}`>;

function eventOf(type: MovementEvent, movement: Movement): NewEvent {
  const { id, kind, requestId, userId, asset, amount, note, metadata, createdBy } = movement;
  const data = {
    id,
    kind,
    requestId,
    userId,
    asset,
    amount: formatAmount(amount),
    metadata: metadata ?? {},
  };
  return { type, actor: createdBy, note, data };
}
