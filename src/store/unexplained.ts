import { and, eq, not } from 'drizzle-orm';
import type { Deposit } from '../core/deposit.ts';
import type { Withdrawal } from '../core/withdrawal.ts';
import type { Session } from './database.ts';
import { SUSPECT, type Suspect } from './gate.ts';
import { recoveries, unexplained } from './schema/controls.ts';

export type Unexplained = Omit<typeof unexplained.$inferSelect, 'accepted' | 'claimedBy'>;

const ROWS_PER_STATEMENT = 1000;

/** Which of a lane's transactions are already on record as unexplained. */
export async function alreadyNoted(
  session: Session,
  laneId: number,
  txIds: string[],
): Promise<Set<string>> {
  const rows = await session.query<{ id: string }>(
    'select tx_id as id from unexplained where lane_id = $1 and tx_id = any($2)',
    [laneId, txIds],
  );
  return new Set(rows.map(({ id }) => id));
}

export async function recordUnexplained(tx: Session, rows: Unexplained[]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    await tx.orm
      .insert(unexplained)
      .values(rows.slice(start, start + ROWS_PER_STATEMENT))
      .onConflictDoNothing();
  }
}

/** The transactions that no operator has accepted yet. */
export async function openUnexplained(session: Session, laneId: number): Promise<string[]> {
  const rows = await session.orm
    .selectDistinct({ txId: unexplained.txId })
    .from(unexplained)
    .where(and(eq(unexplained.laneId, laneId), not(unexplained.accepted)))
    .orderBy(unexplained.txId);
  return rows.map(({ txId }) => txId);
}

export async function beginRecovery(tx: Session, laneId: number, chain: string): Promise<void> {
  await tx.orm.insert(recoveries).values({ laneId, chain }).onConflictDoNothing();
}

export async function isRecovering(session: Session, chain: string): Promise<boolean> {
  return (
    (await session.orm.select().from(recoveries).where(eq(recoveries.chain, chain)).limit(1))
      .length > 0
  );
}

/** Accepts what was unexplained on a lane, and ends its part in a recovery. */
export async function acceptUnexplained(tx: Session, laneId: number): Promise<void> {
  await tx.orm.update(unexplained).set({ accepted: true }).where(eq(unexplained.laneId, laneId));
  await tx.orm.delete(recoveries).where(eq(recoveries.laneId, laneId));
}

/** For withdrawals that are not stored yet: the unexplained transaction that each resembles. */
export async function possiblyPaid(
  session: Session,
  unstored: readonly Withdrawal[],
): Promise<Map<string, string>> {
  if (unstored.length === 0) return new Map();
  const terms = unstored.map(({ id, chain, recipient, asset, amount }) => ({
    id,
    chain,
    recipient,
    asset: asset.symbol,
    amount: amount.toString(),
  }));
  const rows = await session.query<{ id: string; suspect: Suspect | null }>(
    `select id, ${SUSPECT} as suspect from json_to_recordset($1) as withdrawals (
       id uuid, chain text, recipient text, asset text, amount numeric, ruled_out jsonb
     )`,
    [JSON.stringify(terms)],
  );
  return new Map(rows.flatMap(({ id, suspect }) => (suspect ? [[id, suspect.txId]] : [])));
}

/** The unexplained payments of a deposit's whole amount, any of which may have been its refund. */
export function possibleRefunds(
  session: Session,
  { chain, asset, amount }: Deposit,
): Promise<{ txId: string; recipient: string }[]> {
  return session.query(
    `select tx_id as "txId", recipient from unexplained
     where chain = $1 and asset = $2 and amount = $3 and claimed_by is null order by tx_id`,
    [chain, asset.symbol, amount.toString()],
  );
}

const CLAIMABLE = `
  select lane_id, tx_id, position from unexplained
  where tx_id = $1 and claimed_by is null and recipient = $3 and asset = $4 and amount = $5
    and (withdrawal_id is null or withdrawal_id = $2)
  order by position limit 1 for update`;

function claimOf(txId: string, { id, recipient, asset, amount }: Withdrawal): unknown[] {
  return [txId, id, recipient, asset.symbol, amount.toString()];
}

/** Whether an unexplained transaction has a transfer left that fits. Locks it if so. */
export async function isClaimable(
  tx: Session,
  txId: string,
  withdrawal: Withdrawal,
): Promise<boolean> {
  return (await tx.query(CLAIMABLE, claimOf(txId, withdrawal))).length > 0;
}

export async function claimUnexplained(
  tx: Session,
  txId: string,
  withdrawal: Withdrawal,
): Promise<void> {
  await tx.query(
    `update unexplained set claimed_by = $2 where (lane_id, tx_id, position) = (${CLAIMABLE})`,
    claimOf(txId, withdrawal),
  );
}
