import { and, asc, eq, inArray, isNull, lte, or, sql } from 'drizzle-orm';
import type { Reason } from '../../core/errors.ts';
import { type Session, timestamp } from '../../db/database.ts';
import { sagas } from '../tables.ts';

export type StoredSaga = typeof sagas.$inferSelect;

const isOpen = isNull(sagas.endedAt);
const revised = sql`revision + 1`;

export async function openSaga(
  tx: Session,
  { id, kind, depositId, dispatchAt }: Pick<StoredSaga, 'id' | 'kind' | 'depositId' | 'dispatchAt'>,
  now: number,
): Promise<void> {
  await tx.write(
    'insert into sagas (id, kind, deposit_id, dispatch_at, updated_at) values ($1, $2, $3, $4, $5)',
    [id, kind, depositId, timestamp(dispatchAt), timestamp(now)],
  );
}

export async function endSaga(tx: Session, id: string, now: number): Promise<void> {
  await tx.write(
    'update sagas set ended_at = $2, updated_at = $2, last_error = null where id = $1 and ended_at is null',
    [id, timestamp(now)],
  );
}

export function findSagas(session: Session, ids: string[]): Promise<StoredSaga[]> {
  return session.orm.select().from(sagas).where(inArray(sagas.id, ids));
}

/**
 * `attempts` rises after a failure of the same step, and otherwise starts again from one. Returns
 * whether the saga shows a failure.
 */
export async function beginStep(
  session: Session,
  id: string,
  step: string,
  now: number,
): Promise<boolean> {
  const [saga] = await session.query<{ failing: boolean }>(
    `update sagas set step = $2, updated_at = $3,
       attempts = case when step = $2 and last_error is not null then attempts + 1 else 1 end
     where id = $1 and ended_at is null returning last_error is not null as failing`,
    [id, step, timestamp(now)],
  );
  return saga?.failing ?? false;
}

export async function saveStepError(
  session: Session,
  id: string,
  error: Reason | null,
): Promise<void> {
  await session.orm
    .update(sagas)
    .set({ lastError: error })
    .where(and(eq(sagas.id, id), isOpen));
}

/** Asks for a signal. False if the saga has ended. */
export async function wakeSaga(session: Session, id: string, now: number): Promise<boolean> {
  const woken = await session.orm
    .update(sagas)
    .set({ wake: true, dispatchAt: now, revision: revised })
    .where(and(eq(sagas.id, id), isOpen))
    .returning({ id: sagas.id });
  return woken.length > 0;
}

/** Has a saga dispatched now: with a signal if it is running, and as a new run if it has ended. */
export async function resumeSaga(tx: Session, id: string, now: number): Promise<void> {
  await tx.write(
    `update sagas set dispatch_at = $2, updated_at = $2, revision = revision + 1, ended_at = null,
       wake = engine is not null and ended_at is null,
       engine = case when ended_at is null then engine end,
       resume_at = case when ended_at is null then resume_at end,
       run = case when ended_at is null then run else run + 1 end
     where id = $1`,
    [id, timestamp(now)],
  );
}

/**
 * Starts the sagas of deposits whose block the scan has passed without confirming them, to find out
 * what became of them. False if there are none.
 */
export async function dispatchOvertaken(
  session: Session,
  network: string,
  height: number,
  now: number,
): Promise<boolean> {
  const dispatched = await session.query(
    `update sagas set dispatch_at = $3 where engine is null and dispatch_at > $3 and id in (
       select id from deposits where status = 'CONFIRMING' and network = $1 and height <= $2
     ) returning id`,
    [network, height, timestamp(now)],
  );
  return dispatched.length > 0;
}

/**
 * Asks for a signal to each refund that is waiting for a withdrawal which has ended since. It is
 * found here, so that settling a withdrawal need not know about deposits.
 */
export async function wakeEndedRefunds(session: Session, now: number): Promise<void> {
  await session.query(
    `with ended as (
       update refunds set signalled = true from withdrawals
       where refunds.status = 'SENT' and not signalled and withdrawals.id = withdrawal_id and outcome <> 'pending'
       returning refunds.id
     )
     update sagas set wake = true, dispatch_at = $1, revision = revision + 1
     where id in (select id from ended) and ended_at is null`,
    [timestamp(now)],
  );
}

/** Claims what is due for one engine, until `retryAt`. */
export function takeDueSagas(
  session: Session,
  engine: string,
  { now, retryAt, limit }: Record<'now' | 'retryAt' | 'limit', number>,
): Promise<StoredSaga[]> {
  const due = session.orm
    .select({ id: sagas.id })
    .from(sagas)
    .where(
      and(isOpen, lte(sagas.dispatchAt, now), or(isNull(sagas.engine), eq(sagas.engine, engine))),
    )
    .orderBy(asc(sagas.dispatchAt))
    .limit(limit)
    .for('update', { skipLocked: true });
  return session.orm
    .update(sagas)
    .set({ engine, dispatchAt: retryAt })
    .where(inArray(sagas.id, due))
    .returning();
}

export async function markDispatched(
  session: Session,
  { id, revision }: StoredSaga,
  nextAt: number,
): Promise<void> {
  await session.orm
    .update(sagas)
    .set({ wake: false, dispatchAt: nextAt })
    .where(and(eq(sagas.id, id), eq(sagas.revision, revision)));
}

/** Says why those that have not begun are waiting. */
export async function recordDispatchError(session: Session, error: Reason): Promise<void> {
  await session.orm
    .update(sagas)
    .set({ lastError: error })
    .where(and(isOpen, isNull(sagas.step), isNull(sagas.lastError)));
}

/** Follows `run` with another, which has a history of its own. Safe to repeat. */
export async function beginNextRun(
  session: Session,
  { id, run, resumeAt }: Pick<StoredSaga, 'id' | 'run' | 'resumeAt'>,
  now: number,
): Promise<void> {
  await session.orm
    .update(sagas)
    .set({ run: run + 1, resumeAt, dispatchAt: now, revision: revised })
    .where(and(eq(sagas.id, id), eq(sagas.run, run), isOpen));
}

/** How many have not ended, by engine. Those that no engine has been given are under null. */
export function countOpenSagas(
  session: Session,
): Promise<{ engine: string | null; count: number }[]> {
  return session.query(
    'select engine, count(*)::integer from sagas where ended_at is null group by engine',
  );
}
