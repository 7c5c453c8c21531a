import { and, desc, eq, ne, sql } from 'drizzle-orm';
import type { Finding } from '../core/books.ts';
import type { Session } from './database.ts';
import { WITHDRAWAL_UPDATED } from './events.ts';
import { given, type Page, type PageQuery, pageOf } from './page.ts';
import { events } from './schema/events.ts';

type StoredFinding = Finding & { id: string; foundAt: number };

/** Newest first. Findings are kept as events, and each has its event's id. */
export async function listFindings(
  session: Session,
  page: PageQuery,
): Promise<Page<StoredFinding>> {
  const { commit, id, type, at, data } = events;
  const rows = await session.orm
    .select({ commit, id, at, data })
    .from(events)
    .where(
      and(
        eq(type, 'reconciliation.finding'),
        // Implied, but it is what lets the partial index be used.
        ne(type, WITHDRAWAL_UPDATED),
        given(
          page.after,
          ([major = 0, minor = 0]) => sql`(${commit}, ${id}) < (${major}, ${minor})`,
        ),
      ),
    )
    .orderBy(desc(commit), desc(id))
    .limit(page.limit + 1);
  const { items, next } = pageOf(rows, page, (row) => [row.commit, row.id]);
  const findings = items.map((row) => ({
    ...(row.data as Finding),
    id: `${row.commit}-${row.id}-0`,
    foundAt: row.at,
  }));
  return { items: findings, next };
}
