import { and, asc, desc, eq, gte, inArray, lt, or, sql } from 'drizzle-orm';
import { type Span, within } from '../../db/cutoff.ts';
import { type Session, type Statement, timestamp } from '../../db/database.ts';
import { given, type Page, type PageQuery, type Period, pageOf } from '../../db/page.ts';
import type { Account, Posting } from '../rules/postings.ts';
import { balances, postings } from '../tables.ts';

const INSERT: Statement = {
  name: 'insert-postings',
  text: `
    insert into postings (at, kind, subject, debit, credit, asset, amount, user_id, lane_id, address)
    select $2, * from json_to_recordset($1) as posting (
      kind text, subject uuid, debit text, credit text, asset text, amount numeric,
      "userId" text, "laneId" integer, address text
    )`,
};

export async function post(tx: Session, added: readonly Posting[], now: number): Promise<void> {
  if (added.length === 0) return;
  const rows = added.map((posting) => ({ ...posting, amount: posting.amount.toString() }));
  await tx.write(INSERT, [JSON.stringify(rows), timestamp(now)]);
}

export type Balance = typeof balances.$inferSelect;

export function balancesOf(session: Session, userId: string): Promise<Balance[]> {
  return session.orm
    .select()
    .from(balances)
    .where(eq(balances.userId, userId))
    .orderBy(asc(balances.asset));
}

export function findBalances(session: Session, userIds: readonly string[]): Promise<Balance[]> {
  return session.orm
    .select()
    .from(balances)
    .where(inArray(balances.userId, [...userIds]));
}

/** What a posting's lane was called when it was made. */
export const LANE_THEN = sql<string | null>`coalesce(
  (select label from former_labels where lane_id = postings.lane_id and last_posting >= postings.id order by until limit 1),
  (select label from lanes where id = postings.lane_id)
)`;

export type Entry = Posting & { id: number; at: number; lane: string | null };

export interface EntryFilter extends Period, Span {
  account?: Account;
  userId?: string;
  lane?: string;
  address?: string;
  asset?: string;
  subjects?: string[];
}

export async function listEntries(
  session: Session,
  filter: EntryFilter,
  page: PageQuery,
): Promise<Page<Entry>> {
  const rows = await session.orm
    .select({ posting: postings, lane: LANE_THEN })
    .from(postings)
    .where(
      and(
        given(page.after?.[0], (id) => lt(postings.id, id)),
        given(filter.account, (account) =>
          or(eq(postings.debit, account), eq(postings.credit, account)),
        ),
        given(filter.userId, (userId) => eq(postings.userId, userId)),
        given(filter.lane, (label) => sql`${LANE_THEN} = ${label}`),
        given(filter.address, (address) => eq(postings.address, address)),
        within(filter, postings.id, postings.at),
        given(filter.asset, (asset) => eq(postings.asset, asset)),
        given(filter.subjects, (subjects) => inArray(postings.subject, subjects)),
        given(filter.from, (from) => gte(postings.at, from)),
        given(filter.to, (to) => lt(postings.at, to)),
      ),
    )
    .orderBy(desc(postings.id))
    .limit(page.limit + 1);
  const entries = rows.map(({ posting, lane }) => ({ ...posting, lane }));
  return pageOf(entries, page, ({ id }) => [id]);
}
