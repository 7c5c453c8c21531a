import { and, asc, eq, inArray, lte, sql } from 'drizzle-orm';
import { deriveId } from '../../core/ids.ts';
import type { Incoming } from '../../core/provider.ts';
import type { Session } from '../../db/database.ts';
import { storableText } from '../../db/storable.ts';
import { incoming } from '../tables.ts';

export type StoredIncoming = typeof incoming.$inferSelect;

const ROWS_PER_INSERT = 1000;

/** Stores each once. */
export async function storeIncoming(
  session: Session,
  provider: string,
  transfers: readonly Incoming[],
  now: number,
): Promise<void> {
  const rows = transfers.map((transfer) => {
    const { chain, txHash, index, to, memo, contract, units } = transfer;
    const id = deriveId(
      provider,
      chain,
      txHash,
      to,
      JSON.stringify([index, memo, contract]),
      `${units}`,
    );
    return { ...transfer, memo: memo && storableText(memo), id, provider, dueAt: now };
  });
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    const part = rows.slice(start, start + ROWS_PER_INSERT);
    await session.orm.insert(incoming).values(part).onConflictDoNothing();
  }
}

/** Takes those that are due, and puts each off by a wait that doubles with its tries. */
export function takeIncoming(
  session: Session,
  chain: string,
  { now, firstMs, maxMs, limit }: Record<'now' | 'firstMs' | 'maxMs' | 'limit', number>,
): Promise<StoredIncoming[]> {
  const due = session.orm
    .select({ id: incoming.id })
    .from(incoming)
    .where(and(eq(incoming.chain, chain), lte(incoming.dueAt, now)))
    .orderBy(asc(incoming.dueAt))
    .limit(limit)
    .for('update', { skipLocked: true });
  const waitMs = sql`least(${firstMs} * 2 ^ least(tries, 30), ${maxMs})`;
  return session.orm
    .update(incoming)
    .set({ tries: sql`tries + 1`, dueAt: sql`to_timestamp((${now} + ${waitMs}) / 1000)` })
    .where(inArray(incoming.id, due))
    .returning();
}

export async function settleIncoming(session: Session, id: string): Promise<void> {
  await session.orm.update(incoming).set({ dueAt: null }).where(eq(incoming.id, id));
}
