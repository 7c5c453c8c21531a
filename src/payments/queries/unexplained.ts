import { and, desc, eq, inArray, not, type SQL } from 'drizzle-orm';
import type { Session } from '../../db/database.ts';
import type { Suspect } from '../rules/gate.ts';
import type { Withdrawal } from '../rules/withdrawal.ts';
import { recoveries, unexplained } from '../tables/controls.ts';
import { SUSPECT } from './gate.ts';

export type Unexplained = Omit<typeof unexplained.$inferSelect, 'accepted' | 'claimedBy'>;

const ROWS_PER_STATEMENT = 1000;

/** Which of a lane's transactions are already on record as unexplained. */
export async function knownUnexplained(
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

/** Takes what a provider has since said of transactions that were known only by its id. */
export async function updateUnexplained(
  tx: Session,
  laneId: number,
  { retracted, ended }: Record<'retracted' | 'ended', string[]>,
): Promise<void> {
  const those = (txIds: string[]): SQL | undefined =>
    and(eq(unexplained.laneId, laneId), inArray(unexplained.txId, txIds));
  await tx.orm.delete(unexplained).where(those(retracted));
  await tx.orm.update(unexplained).set({ inFlight: false }).where(those(ended));
}

/** Those that carry the withdrawal's reference. */
export function unexplainedFor(
  session: Session,
  withdrawalId: string,
): Promise<Pick<Unexplained, 'txId' | 'inFlight'>[]> {
  return session.orm
    .select({ txId: unexplained.txId, inFlight: unexplained.inFlight })
    .from(unexplained)
    .where(eq(unexplained.withdrawalId, withdrawalId))
    .orderBy(desc(unexplained.foundAt), unexplained.txId);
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

/** The transfers of those transactions, oldest first. */
export function openTransfers(
  session: Session,
  laneId: number,
  limit: number,
): Promise<Unexplained[]> {
  return session.orm
    .select()
    .from(unexplained)
    .where(and(eq(unexplained.laneId, laneId), not(unexplained.accepted)))
    .orderBy(unexplained.foundAt, unexplained.txId, unexplained.position)
    .limit(limit);
}

export function listRecoveries(session: Session): Promise<{ laneId: number; chain: string }[]> {
  return session.orm.select().from(recoveries);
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
  const terms = unstored.map(({ id, kind, chain, recipient, asset, amount }) => ({
    id,
    kind,
    chain,
    recipient,
    asset: asset.symbol,
    amount: amount.toString(),
  }));
  const rows = await session.query<{ id: string; suspect: Suspect | null }>(
    `select id, ${SUSPECT} as suspect from json_to_recordset($1) as withdrawals (
       id uuid, kind text, chain text, recipient text, asset text, amount numeric, ruled_out jsonb,
       source jsonb, source_lane_id integer, created_at timestamptz
     )`,
    [JSON.stringify(terms)],
  );
  return new Map(rows.flatMap(({ id, suspect }) => (suspect ? [[id, suspect.txId]] : [])));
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
