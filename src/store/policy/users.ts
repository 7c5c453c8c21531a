import { eq, sql } from 'drizzle-orm';
import type { Reason } from '../../core/errors.ts';
import type { Signoff } from '../../core/event.ts';
import { NEW_USER, type User } from '../../core/policy/user.ts';
import type { Database, Session } from '../database.ts';
import { recordEvents } from '../events.ts';
import { shutGate } from '../gate.ts';
import { users } from '../schema/policy.ts';

/** Gives a way to look up any of them. */
export async function findUsers(
  session: Session,
  ids: readonly string[],
): Promise<(id: string) => User> {
  const rows = await session.orm
    .select()
    .from(users)
    .where(sql`${users.id} = any(${sql.param([...new Set(ids)])}::text[])`);
  const found = new Map(rows.map(({ id, ...user }) => [id, user]));
  return (id) => found.get(id) ?? NEW_USER;
}

interface UserUpdate extends Partial<User>, Signoff {
  mayUnblock: boolean;
}

const STILL_BLOCKED: Reason = { code: 'forbidden', message: 'Only an approver can lift a block' };

/** Once a block has returned, no attempt is stored for the user. */
export function updateUser(
  database: Database,
  id: string,
  { standing, tier, mayUnblock, ...signoff }: UserUpdate,
  now: number,
): Promise<User | { refused: Reason }> {
  return database.transaction(async (tx) => {
    if (standing === 'blocked') await shutGate(tx);
    const [before = NEW_USER] = await tx.orm
      .insert(users)
      .values({ id, ...NEW_USER })
      .onConflictDoUpdate({ target: users.id, set: { id } })
      .returning();
    const user = {
      standing: standing ?? before.standing,
      tier: tier === undefined ? before.tier : tier,
    };
    if (before.standing === 'blocked' && user.standing !== 'blocked' && !mayUnblock) {
      return { refused: STILL_BLOCKED };
    }
    await tx.orm.update(users).set(user).where(eq(users.id, id));
    await recordEvents(
      tx,
      [{ type: 'user.updated', ...signoff, data: { userId: id, ...user } }],
      now,
    );
    return user;
  });
}
