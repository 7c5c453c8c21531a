import { neverSeen } from '../../client/advice.ts';
import type { SluiceClient } from '../../client/client.ts';
import { printable } from '../table.ts';

/** Returns whether it warned. A failed look-up stops no command. */
export async function warnIfUnknown(client: SluiceClient, userId?: string): Promise<boolean> {
  if (userId === undefined) return false;
  const params = { path: { userId } };
  const reply = await client.GET('/v1/users/{userId}', { params }).catch(() => undefined);
  if (reply?.data?.known !== false) return false;
  console.error(printable(`Warning: ${neverSeen(userId)}`));
  return true;
}
