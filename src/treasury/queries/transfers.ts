import { and, asc, eq, gt, or, sql } from 'drizzle-orm';
import { HOUSE_USER } from '../../core/ids.ts';
import { LOCKS, type Session, timestamp } from '../../db/database.ts';
import { RECIPIENT_STOPPED } from '../../payments/queries/gate.ts';
import { toWithdrawal } from '../../payments/queries/withdrawals.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import { slots } from '../../payments/tables/lanes.ts';
import { withdrawals } from '../../payments/tables/withdrawals.ts';
import { type EarlierTransfer, TREASURY_ACTOR } from '../rules.ts';
import { shortages } from '../tables.ts';

export type Shortage = typeof shortages.$inferSelect;

/** Top-ups, skims and cold balances are decided one at a time, whichever process decides. */
export async function lockTreasury(tx: Session): Promise<void> {
  await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.treasury]);
}

/** Those that are open, or that ended after `since`. */
export function earlierTransfers(
  session: Session,
  kind: 'top_up' | 'skim',
  chain: string,
  asset: string,
  since: number,
): Promise<EarlierTransfer[]> {
  const { sourceLaneId, recipient, amount, outcome, updatedAt } = withdrawals;
  return session.orm
    .select({ sourceLaneId, recipient, amount, outcome, updatedAt, height: slots.height })
    .from(withdrawals)
    .leftJoin(slots, eq(slots.id, withdrawals.slotId))
    .where(
      and(
        eq(withdrawals.userId, HOUSE_USER),
        eq(withdrawals.kind, kind),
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

/** The ids of those that are still in the queue. */
export async function topUpsToStoppedWallets(session: Session, chain: string): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `select id from withdrawals
     where queue = 'tied' and kind = 'top_up' and chain = $1 and ${RECIPIENT_STOPPED}`,
    [chain],
  );
  return rows.map(({ id }) => id);
}

/** The ids of the automatic ones whose money has gone to withdrawals instead. */
export async function unfundedSkims(session: Session, chain: string): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `select id from withdrawals
     where queue = 'tied' and kind = 'skim' and chain = $1 and created_by = $2 and status = 'WAITING_FOR_LIQUIDITY'`,
    [chain, TREASURY_ACTOR],
  );
  return rows.map(({ id }) => id);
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
