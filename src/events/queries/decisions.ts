import { and, desc, eq, gte, lt } from 'drizzle-orm';
import type { Session } from '../../db/database.ts';
import { given, type Page, type PageQuery, type Period, pageOf } from '../../db/page.ts';
import type { ReviewDecision } from '../rules/decision.ts';
import { decisions } from '../tables/decisions.ts';

export type StoredDecision = typeof decisions.$inferSelect;

/** In the commit that carries them out. */
export async function recordDecisions(
  tx: Session,
  made: readonly ReviewDecision[],
  now: number,
): Promise<void> {
  if (made.length === 0) return;
  await tx.orm.insert(decisions).values(made.map((decision) => ({ at: now, ...decision })));
}

interface DecisionFilter extends Period {
  subject?: string;
  actor?: string;
}

export async function listDecisions(
  session: Session,
  filter: DecisionFilter,
  page: PageQuery,
): Promise<Page<StoredDecision>> {
  const rows = await session.orm
    .select()
    .from(decisions)
    .where(
      and(
        given(page.after?.[0], (id) => lt(decisions.id, id)),
        given(filter.subject, (subject) => eq(decisions.subject, subject)),
        given(filter.actor, (actor) => eq(decisions.actor, actor)),
        given(filter.from, (from) => gte(decisions.at, from)),
        given(filter.to, (to) => lt(decisions.at, to)),
      ),
    )
    .orderBy(desc(decisions.id))
    .limit(page.limit + 1);
  return pageOf(rows, page, ({ id }) => [id]);
}
