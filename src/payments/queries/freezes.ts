import { and, desc, eq, isNotNull, isNull, lt, sql } from 'drizzle-orm';
import type { Database, Session } from '../../db/database.ts';
import { given, type Page, type PageQuery, pageOf } from '../../db/page.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { Freeze } from '../rules/freeze.ts';
import { freezes } from '../tables/controls.ts';
import { lockGate } from './gate.ts';

export type Scope = Pick<Freeze, 'chain' | 'asset' | 'userId'>;

export function createFreeze(
  database: Database,
  scope: Scope,
  signoff: Signoff & { note: string },
  now: number,
): Promise<Freeze> {
  return database.transaction(async (tx) => {
    await lockGate(tx);
    const values = { ...scope, note: signoff.note, createdBy: signoff.actor, createdAt: now };
    const [freeze] = (await tx.orm.insert(freezes).values(values).returning()) as [Freeze];
    await recordEvents(
      tx,
      [{ type: 'freeze.created', ...signoff, data: { id: String(freeze.id), ...scope } }],
      now,
    );
    return freeze;
  });
}

/** Lifting twice changes nothing. */
export function liftFreeze(
  database: Database,
  id: number,
  signoff: Signoff,
  now: number,
): Promise<Freeze | undefined> {
  return database.transaction(async (tx) => {
    const [lifted] = await tx.orm
      .update(freezes)
      .set({ liftedBy: signoff.actor, liftedAt: now })
      .where(and(eq(freezes.id, id), isNull(freezes.liftedAt)))
      .returning();
    if (!lifted) return (await tx.orm.select().from(freezes).where(eq(freezes.id, id)))[0];
    await recordEvents(tx, [{ type: 'freeze.lifted', ...signoff, data: { id: String(id) } }], now);
    return lifted;
  });
}

export function activeFreezes(session: Session): Promise<Freeze[]> {
  return session.orm.select().from(freezes).where(isNull(freezes.liftedAt));
}

export async function listFreezes(
  session: Session,
  active: boolean | undefined,
  page: PageQuery,
): Promise<Page<Freeze>> {
  const rows = await session.orm
    .select()
    .from(freezes)
    .where(
      and(
        given(page.after?.[0], (id) => lt(freezes.id, sql`${id}::bigint`)),
        given(active, () => (active ? isNull : isNotNull)(freezes.liftedAt)),
      ),
    )
    .orderBy(desc(freezes.id))
    .limit(page.limit + 1);
  return pageOf(rows, page, ({ id }) => [id]);
}
