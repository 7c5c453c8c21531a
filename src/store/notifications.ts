import type { Notification } from '../core/provider.ts';
import type { Session } from './database.ts';
import { notifications } from './schema/controls.ts';

/** False if it was stored before. */
export async function storeNotification(
  session: Session,
  provider: string,
  notification: Notification,
  now: number,
): Promise<boolean> {
  const stored = await session.orm
    .insert(notifications)
    .values({ ...notification, provider, receivedAt: now })
    .onConflictDoNothing()
    .returning({ id: notifications.id });
  return stored.length > 0;
}
