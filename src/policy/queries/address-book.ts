import { and, desc, eq, isNull, lt, type SQL, sql } from 'drizzle-orm';
import type { Database, Session } from '../../db/database.ts';
import { given, type Page, type PageQuery, pageOf } from '../../db/page.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { EventType, Signoff } from '../../events/rules/event.ts';
import type { SavedAddress } from '../rules/user.ts';
import { addressBook } from '../tables.ts';

type Key = Pick<SavedAddress, 'id' | 'userId'>;

const at = ({ id, userId }: Key): SQL | undefined =>
  and(eq(addressBook.id, id), eq(addressBook.userId, userId));

function record(
  tx: Session,
  type: Extract<EventType, `address.${string}`>,
  { id, userId, chain, address, memo }: SavedAddress,
  signoff: Signoff,
  now: number,
): Promise<void> {
  return recordEvents(tx, [{ type, ...signoff, data: { id, userId, chain, address, memo } }], now);
}

/** Registering again changes nothing, so it neither confirms nor restarts the wait. */
export function registerAddress(
  database: Database,
  entry: SavedAddress,
  signoff: Signoff,
): Promise<{ saved: SavedAddress; created: boolean }> {
  return database.transaction(async (tx) => {
    for (;;) {
      const [saved] = await tx.orm
        .insert(addressBook)
        .values(entry)
        .onConflictDoNothing()
        .returning();
      if (saved) {
        await record(tx, 'address.registered', saved, signoff, entry.createdAt);
        return { saved, created: true };
      }
      // It is missing only if it was removed between the two statements.
      const [earlier] = await tx.orm.select().from(addressBook).where(at(entry));
      if (earlier) return { saved: earlier, created: false };
    }
  });
}

export function confirmAddress(
  database: Database,
  key: Key,
  signoff: Signoff,
  now: number,
): Promise<SavedAddress | undefined> {
  return database.transaction(async (tx) => {
    const [confirmed] = await tx.orm
      .update(addressBook)
      .set({ confirmedAt: now })
      .where(and(at(key), isNull(addressBook.confirmedAt)))
      .returning();
    if (!confirmed) return (await tx.orm.select().from(addressBook).where(at(key)))[0];
    await record(tx, 'address.confirmed', confirmed, signoff, now);
    return confirmed;
  });
}

export function removeAddress(
  database: Database,
  key: Key,
  signoff: Signoff,
  now: number,
): Promise<SavedAddress | undefined> {
  return database.transaction(async (tx) => {
    const [removed] = await tx.orm.delete(addressBook).where(at(key)).returning();
    if (removed) await record(tx, 'address.removed', removed, signoff, now);
    return removed;
  });
}

export async function findAddresses(
  session: Session,
  ids: readonly string[],
): Promise<Map<string, SavedAddress>> {
  if (ids.length === 0) return new Map();
  const rows = await session.orm
    .select()
    .from(addressBook)
    .where(sql`${addressBook.id} = any(${sql.param(ids)}::uuid[])`);
  return new Map(rows.map((row) => [row.id, row]));
}

export async function listAddresses(
  session: Session,
  userId: string,
  page: PageQuery,
): Promise<Page<SavedAddress>> {
  const before = given(page.after?.[0], (seq) => lt(addressBook.seq, seq));
  const rows = await session.orm
    .select()
    .from(addressBook)
    .where(and(eq(addressBook.userId, userId), before))
    .orderBy(desc(addressBook.seq))
    .limit(page.limit + 1);
  return pageOf(rows, page, ({ seq }) => [seq]);
}
