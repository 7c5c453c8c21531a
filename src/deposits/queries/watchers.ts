import { asc, isNull, notInArray } from 'drizzle-orm';
import type { Session } from '../../db/database.ts';
import type { WatcherProgress, WatcherState } from '../rules/watcher.ts';
import { depositWatchers as watchers } from '../tables.ts';

export async function saveWatcher(
  session: Session,
  state: WatcherState,
  progress: WatcherProgress,
): Promise<void> {
  const { dueAt, problem, height, lagBlocks } = state;
  const update = {
    caught_up: { set: { dueAt, problem, height, lagBlocks } },
    behind: { set: { problem, height, lagBlocks } },
    idle: { set: { dueAt }, setWhere: isNull(watchers.problem) },
  }[progress];
  await session.orm
    .insert(watchers)
    .values(state)
    .onConflictDoUpdate({ target: watchers.id, ...update });
}

export function listWatchers(session: Session): Promise<WatcherState[]> {
  return session.orm.select().from(watchers).orderBy(asc(watchers.id));
}

export async function deleteWatchersExcept(session: Session, ids: string[]): Promise<void> {
  await session.orm.delete(watchers).where(notInArray(watchers.id, ids));
}
