import { eq } from 'drizzle-orm';
import type { Database, Session } from '../../db/database.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { ApiKey } from '../../http/roles.ts';
import { revocations } from '../tables.ts';

export type Revocation = typeof revocations.$inferSelect;

export function findRevocations(session: Session): Promise<Revocation[]> {
  return session.orm.select().from(revocations).execute();
}

/** Revoking twice changes nothing. */
export function insertRevocation(
  database: Database,
  { name, sha256 }: ApiKey,
  signoff: Signoff,
  now: number,
): Promise<Revocation | undefined> {
  return database.transaction(async (tx) => {
    const [added] = await tx.orm
      .insert(revocations)
      .values({ sha256, revokedBy: signoff.actor, revokedAt: now })
      .onConflictDoNothing()
      .returning();
    if (!added)
      return (await tx.orm.select().from(revocations).where(eq(revocations.sha256, sha256)))[0];
    await recordEvents(tx, [{ type: 'key.revoked', ...signoff, data: { name } }], now);
    return added;
  });
}
