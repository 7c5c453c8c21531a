import type { Notification } from '../../core/provider.ts';
import { type Session, timestamp } from '../../db/database.ts';
import { notifications } from '../tables/controls.ts';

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

/** Hands each out once. One whose look-up is then lost is made up for by the periodic listing. */
export function takeNotifications(
  session: Session,
  provider: string,
  since: number,
  limit: number,
): Promise<Notification[]> {
  return session.query<Notification>(
    `update notifications set taken = true where provider = $1 and id = any(array(
       select id from notifications where provider = $1 and not taken and received_at >= $2
       order by received_at limit $3 for update skip locked
     )) returning id, wallet_ref as "walletRef", subject`,
    [provider, timestamp(since), limit],
  );
}
