import { and, eq } from 'drizzle-orm';
import type { Scan } from '../../core/chain.ts';
import type { Json } from '../../core/json.ts';
import type { Session } from '../../db/database.ts';
import { comparableStartOf } from '../rules/balance.ts';
import { depositCursors as cursors } from '../tables.ts';

export type Cursor = typeof cursors.$inferSelect;

export async function findCursor(session: Session, watcher: string): Promise<Cursor | undefined> {
  const [cursor] = await session.orm.select().from(cursors).where(eq(cursors.watcher, watcher));
  return cursor;
}

/** The watcher's cursor, which starts at `position` if it has none. */
export async function openCursor(
  session: Session,
  watcher: string,
  position: Json,
): Promise<Cursor> {
  const stored = await findCursor(session, watcher);
  if (stored) return stored;
  await session.orm
    .insert(cursors)
    .values({ watcher, position, revision: 0 })
    .onConflictDoNothing();
  return openCursor(session, watcher, position);
}

/** Does nothing, and answers false, if another process has moved it since it was read. */
export async function moveCursor(
  session: Session,
  from: Cursor,
  to: Pick<Cursor, 'position'> & Partial<Cursor>,
): Promise<boolean> {
  const moved = await session.orm
    .update(cursors)
    .set({ ...to, revision: from.revision + 1 })
    .where(and(eq(cursors.watcher, from.watcher), eq(cursors.revision, from.revision)))
    .returning({ watcher: cursors.watcher });
  return moved.length > 0;
}

export function scanCursorOf(network: string): string {
  return `chain ${network}`;
}

export function moveScanCursor(
  session: Session,
  from: Cursor,
  { cursor, height }: Pick<Scan, 'cursor' | 'height'>,
): Promise<boolean> {
  const comparableFrom = comparableStartOf(from) ?? height + 1;
  return moveCursor(session, from, { position: cursor, comparableFrom, comparableTo: height + 1 });
}
