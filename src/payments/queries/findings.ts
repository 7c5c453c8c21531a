import { and, desc, eq, ne, sql } from 'drizzle-orm';
import type { Session } from '../../db/database.ts';
import { given, type Page, type PageQuery, pageOf } from '../../db/page.ts';
import { WITHDRAWAL_UPDATED } from '../../events/queries/events.ts';
import { events } from '../../events/tables/events.ts';
import type { Finding } from '../rules/reconciliation.ts';

type StoredFinding = Finding & { id: string; foundAt: number; resolvedAt: number | null };

const firstLater = (condition: string): string => `(
  select later.at from events as later
  where ${condition} and (later.commit, later.id) > (events.commit, events.id)
  order by later.commit, later.id limit 1
)`;

const RESOLVED_AT = `least(
  ${firstLater(`later.type = 'lane.synced' and later.data ->> 'id' = events.data ->> 'lane'`)},
  ${firstLater(`later.type = 'reconciliation.completed' and later.data ->> 'findings' = '0'`)}
)`;

/** Newest first. Findings are kept as events, and each has its event's id. */
export async function listFindings(
  session: Session,
  page: PageQuery,
): Promise<Page<StoredFinding>> {
  const { commit, id, type, at, data } = events;
  const rows = await session.orm
    .select({ commit, id, at, data, resolvedAt: sql`${sql.raw(RESOLVED_AT)}`.mapWith(at) })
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
    resolvedAt: row.resolvedAt,
  }));
  return { items: findings, next };
}
