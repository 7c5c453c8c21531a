import { and, asc, desc, eq, gt, inArray, isNull, lt, sql } from 'drizzle-orm';
import { formatAmount } from '../../core/amount.ts';
import type { Session } from '../../db/database.ts';
import { given, type Page, type PageQuery, pageOf } from '../../db/page.ts';
import { isDecided, type Payout, type PayoutStatus, type PayoutTotal } from '../rules/payout.ts';
import { payoutRows, payouts } from '../tables.ts';

/** Whoever adds rows shares the lock, so a payout that is submitted has all of them in its totals. */
export async function findPayouts(
  session: Session,
  ids: readonly string[],
  lock?: 'share' | 'no key update',
): Promise<Payout[]> {
  if (ids.length === 0) return [];
  const query = session.orm
    .select()
    .from(payouts)
    .where(inArray(payouts.id, [...new Set(ids)]));
  return lock ? query.for(lock) : query;
}

/** Whether it is new. */
export async function insertPayout(session: Session, payout: Payout): Promise<boolean> {
  const added = await session.orm.insert(payouts).values(payout).onConflictDoNothing().returning();
  return added.length > 0;
}

export async function updatePayout(tx: Session, payout: Payout): Promise<void> {
  const { status, totals, review, submittedAt } = payout;
  const values = { status, totals, review, submittedAt, rowsDue: isDecided(payout) };
  await tx.orm.update(payouts).set(values).where(eq(payouts.id, payout.id));
}

export async function listPayouts(
  session: Session,
  filter: { status?: PayoutStatus; createdBy?: string },
  page: PageQuery,
): Promise<Page<Payout>> {
  const rows = await session.orm
    .select()
    .from(payouts)
    .where(
      and(
        given(page.after?.[0], (seq) => lt(payouts.seq, seq)),
        given(filter.status, (status) => eq(payouts.status, status)),
        given(filter.createdBy, (maker) => eq(payouts.createdBy, maker)),
      ),
    )
    .orderBy(desc(payouts.seq))
    .limit(page.limit + 1);
  return pageOf(rows, page, ({ seq }) => [seq ?? 0]);
}

export async function insertPayoutRows(
  tx: Session,
  rows: readonly { withdrawalId: string; payoutId: string }[],
): Promise<void> {
  if (rows.length > 0) await tx.orm.insert(payoutRows).values([...rows]);
}

/** The ids of its withdrawals, in the order in which they came. */
export async function listPayoutRows(
  session: Session,
  payoutId: string,
  page: PageQuery,
): Promise<Page<string>> {
  const rows = await session.orm
    .select()
    .from(payoutRows)
    .where(
      and(
        eq(payoutRows.payoutId, payoutId),
        given(page.after?.[0], (seq) => gt(payoutRows.seq, seq)),
      ),
    )
    .orderBy(asc(payoutRows.seq))
    .limit(page.limit + 1);
  const { items, next } = pageOf(rows, page, ({ seq }) => [seq ?? 0]);
  return { items: items.map(({ withdrawalId }) => withdrawalId), next };
}

/** By withdrawal. It shares their payouts' locks, so that no row begins to wait after the decision. */
export async function payoutStatusesOf(
  tx: Session,
  withdrawalIds: readonly string[],
): Promise<Map<string, PayoutStatus>> {
  const rows = await tx.query<{ id: string; status: PayoutStatus }>(
    `select withdrawal_id as id, status from payout_rows join payouts on id = payout_id
     where withdrawal_id = any($1::uuid[]) for share of payouts`,
    [withdrawalIds],
  );
  return new Map(rows.map(({ id, status }) => [id, status]));
}

export async function sumPayoutRows(tx: Session, payoutId: string): Promise<PayoutTotal[]> {
  const rows = await tx.query<PayoutTotal>(
    `select asset, count(*)::integer as rows, sum(amount) as amount
     from payout_rows join withdrawals on id = withdrawal_id
     where payout_id = $1 and outcome <> 'not_paid' group by asset order by asset`,
    [payoutId],
  );
  return rows.map((row) => ({ ...row, amount: formatAmount(BigInt(row.amount)) }));
}

/** The totals of what a key has submitted lately that needed no approver. */
export async function unreviewedTotals(
  tx: Session,
  maker: string,
  since: number,
): Promise<PayoutTotal[]> {
  const rows = await tx.orm
    .select({ totals: payouts.totals })
    .from(payouts)
    .where(
      and(eq(payouts.createdBy, maker), gt(payouts.submittedAt, since), isNull(payouts.review)),
    );
  return rows.flatMap(({ totals }) => totals ?? []);
}

export async function payoutsWithRowsDue(session: Session): Promise<string[]> {
  const rows = await session.orm.select({ id: payouts.id }).from(payouts).where(sql`rows_due`);
  return rows.map(({ id }) => id);
}

export async function clearRowsDue(session: Session, id: string): Promise<void> {
  await session.orm.update(payouts).set({ rowsDue: false }).where(eq(payouts.id, id));
}
