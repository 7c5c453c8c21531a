import { and, asc, eq, gt, or, sql } from 'drizzle-orm';
import { HOUSE_USER } from '../core/ledger.ts';
import type { EarlierTopUp } from '../core/treasury.ts';
import type { Withdrawal } from '../core/withdrawal.ts';
import { LOCKS, type Session, timestamp } from './database.ts';
import { slots } from './schema/lanes.ts';
import { shortages } from './schema/treasury.ts';
import { withdrawals } from './schema/withdrawals.ts';
import { toWithdrawal } from './withdrawals.ts';

export type Shortage = typeof shortages.$inferSelect;

/** Top-ups are decided one at a time, whichever process decides. */
export async function lockTreasury(tx: Session): Promise<void> {
  await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.treasury]);
}

/** Those that are open, or that ended after `since`. */
export function earlierTopUps(
  session: Session,
  chain: string,
  asset: string,
  since: number,
): Promise<EarlierTopUp[]> {
  const { recipient, amount, outcome, updatedAt } = withdrawals;
  return session.orm
    .select({ recipient, amount, outcome, updatedAt, height: slots.height })
    .from(withdrawals)
    .leftJoin(slots, eq(slots.id, withdrawals.slotId))
    .where(
      and(
        eq(withdrawals.userId, HOUSE_USER),
        eq(withdrawals.kind, 'top_up'),
        eq(withdrawals.chain, chain),
        eq(withdrawals.asset, asset),
        or(eq(outcome, 'pending'), gt(updatedAt, since)),
      ),
    );
}

/** What a lane was found, after `since`, to have paid to its chain's wallets with no record. */
export async function forgottenTopUps(
  session: Session,
  laneId: number,
  asset: string,
  since: number,
): Promise<bigint> {
  const [row] = await session.query<{ total: string }>(
    `select coalesce(sum(amount), 0) as total from unexplained
     where lane_id = $1 and asset = $2 and found_at > $3 and claimed_by is null
       and recipient in (select address from lanes where lanes.chain = unexplained.chain)`,
    [laneId, asset, timestamp(since)],
  );
  return BigInt(row?.total ?? 0);
}

export async function openSweeps(session: Session, laneId: number): Promise<Withdrawal[]> {
  const rows = await session.orm
    .select()
    .from(withdrawals)
    .where(
      and(
        eq(withdrawals.userId, HOUSE_USER),
        eq(withdrawals.kind, 'sweep'),
        eq(withdrawals.sourceLaneId, laneId),
        eq(withdrawals.outcome, 'pending'),
      ),
    )
    .orderBy(asc(withdrawals.seq));
  return rows.map(toWithdrawal);
}

export function listShortages(session: Session): Promise<Shortage[]> {
  return session.orm.select().from(shortages);
}

/** Makes these a wallet's shortages in one asset, and says which of them began and which ended. */
export async function setShortages(
  tx: Session,
  { laneId, asset }: Omit<Shortage, 'kind'>,
  kinds: Shortage['kind'][],
): Promise<Record<'began' | 'ended', Shortage['kind'][]>> {
  const gone = sql`${shortages.kind} <> all(${sql.param(kinds)}::text[])`;
  const ended = await tx.orm
    .delete(shortages)
    .where(and(eq(shortages.laneId, laneId), eq(shortages.asset, asset), gone))
    .returning();
  const rows = kinds.map((kind) => ({ laneId, asset, kind }));
  const began =
    rows.length > 0
      ? await tx.orm.insert(shortages).values(rows).onConflictDoNothing().returning()
      : [];
  return { began: began.map(({ kind }) => kind), ended: ended.map(({ kind }) => kind) };
}
