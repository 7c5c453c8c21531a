import { and, asc, desc, eq, gte, inArray, lt, or } from 'drizzle-orm';
import type { Account, Posting } from '../core/ledger.ts';
import { type Session, type Statement, timestamp } from './database.ts';
import { given, type Page, type PageQuery, type Period, pageOf } from './page.ts';
import { lanes } from './schema/lanes.ts';
import { balances, postings } from './schema/ledger.ts';

const INSERT: Statement = {
  name: 'insert-postings',
  text: `
    insert into postings (at, kind, subject, debit, credit, asset, amount, user_id, lane_id)
    select $2, * from json_to_recordset($1) as posting (
      kind text, subject uuid, debit text, credit text, asset text, amount numeric,
      "userId" text, "laneId" integer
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

export type Entry = Posting & { id: number; at: number; lane: string | null };

export interface EntryFilter extends Period {
  account?: Account;
  userId?: string;
  lane?: string;
  asset?: string;
  subjects?: string[];
}

export async function listEntries(
  session: Session,
  filter: EntryFilter,
  page: PageQuery,
): Promise<Page<Entry>> {
  const rows = await session.orm
    .select({ posting: postings, lane: lanes.label })
    .from(postings)
    .leftJoin(lanes, eq(lanes.id, postings.laneId))
    .where(
      and(
        given(page.after?.[0], (id) => lt(postings.id, id)),
        given(filter.account, (account) =>
          or(eq(postings.debit, account), eq(postings.credit, account)),
        ),
        given(filter.userId, (userId) => eq(postings.userId, userId)),
        given(filter.lane, (label) => eq(lanes.label, label)),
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
