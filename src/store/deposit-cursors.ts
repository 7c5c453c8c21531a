import { and, eq } from 'drizzle-orm';
import type { Json } from '../core/json.ts';
import type { Session } from './database.ts';
import { depositCursors as cursors } from './schema/deposits.ts';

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

/** Does nothing if another process has moved it since it was read. */
export async function moveCursor(session: Session, from: Cursor, position: Json): Promise<void> {
  await session.orm
    .update(cursors)
    .set({ position, revision: from.revision + 1 })
    .where(and(eq(cursors.watcher, from.watcher), eq(cursors.revision, from.revision)));
}
