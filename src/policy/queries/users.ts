import { eq } from 'drizzle-orm';
import type { Reason } from '../../core/errors.ts';
import { anyOf, type Database, type Session, type Statement } from '../../db/database.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Signoff } from '../../events/rules/event.ts';
import { lockGate } from '../../payments/queries/gate.ts';
import { NEW_USER, type User } from '../rules/user.ts';
import { users } from '../tables.ts';

const FIND: Statement = {
  name: 'find-users',
  writesNothing: true,
  text: `select id, standing, tier from users where id = ${anyOf('$1', 'text')}`,
};

/** Gives a way to look up any of them. */
export async function findUsers(
  session: Session,
  ids: readonly string[],
): Promise<(id: string) => User> {
  const rows = await session.query<User & { id: string }>(FIND, [[...new Set(ids)]]);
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
    if (standing === 'blocked') await lockGate(tx);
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

/** Whether anything but a freeze has ever named the user. It reads later features' tables. */
export async function isKnownUser(session: Session, id: string): Promise<boolean> {
  const named = ['balances', 'withdrawals', 'deposits', 'deposit_addresses', 'address_book'].map(
    (table) => `exists (select from ${table} where user_id = $1)`,
  );
  const [row] = await session.query<{ known: boolean }>(
    `select exists (select from users where id = $1) or ${named.join(' or ')} as known`,
    [id],
  );
  return row?.known === true;
}
