import { and, asc, desc, eq, gte, inArray, lt } from 'drizzle-orm';
import { formatAmount } from '../core/amount.ts';
import type { Deposit, DepositChange, DepositStatus } from '../core/deposit.ts';
import type { NewEvent } from '../core/event.ts';
import type { Refund } from '../core/refund.ts';
import { LOCKS, type Session } from './database.ts';
import { recordEvents } from './events.ts';
import { given, type Page, type PageQuery, type Period, pageOf } from './page.ts';
import { post } from './postings.ts';
import { endSaga, openSaga } from './sagas.ts';
import { deposits, refunds } from './schema/deposits.ts';

type Row = typeof deposits.$inferSelect;

function toDeposit({ seq: _, asset: symbol, decimals, contract, ...row }: Row): Deposit {
  return { ...row, asset: { symbol, decimals, contract } };
}

export async function findDeposit(session: Session, id: string): Promise<Deposit | undefined> {
  const [row] = await session.orm.select().from(deposits).where(eq(deposits.id, id));
  return row && toDeposit(row);
}

/** Every change to a deposit or to one of its refunds begins here. */
export async function lockDeposit(tx: Session, id: string): Promise<Deposit | undefined> {
  const [row] = await tx.orm.select().from(deposits).where(eq(deposits.id, id)).for('update');
  return row && toDeposit(row);
}

/** Also keeps out whoever would add to the group. */
export async function lockGroup(tx: Session, groupId: string): Promise<Deposit[]> {
  await tx.query('select pg_advisory_xact_lock($1, hashtext($2))', [LOCKS.deposit, groupId]);
  const rows = await tx.orm
    .select()
    .from(deposits)
    .where(eq(deposits.groupId, groupId))
    .orderBy(asc(deposits.seq))
    .for('update');
  return rows.map(toDeposit);
}

/** Commits a change together with its postings, its event, and the start or end of its saga. */
export async function saveDeposit(tx: Session, change: DepositChange, now: number): Promise<void> {
  const { deposit, refund, postings = [], quiet } = change;
  const { symbol, decimals, contract } = deposit.asset;
  const row = { ...deposit, asset: symbol, decimals, contract };
  await tx.orm.insert(deposits).values(row).onConflictDoUpdate({ target: deposits.id, set: row });
  if (refund) await saveRefund(tx, refund);
  if (quiet) return;
  await post(tx, postings, now);
  await recordEvents(tx, [eventOf(change)], now);

  const id = refund?.id ?? deposit.id;
  if (refund ? refund.status === 'ORDERED' : deposit.version === 1) {
    await openSaga(tx, { id, kind: refund ? 'refund' : 'screening', depositId: deposit.id }, now);
  } else if (!['CONFIRMING', 'SCREENING', 'REFUNDING'].includes(deposit.status)) {
    await endSaga(tx, id, now);
  }
}

async function saveRefund(tx: Session, refund: Refund): Promise<void> {
  const { id, status, reason, screening } = refund;
  if (status === 'ORDERED') await tx.orm.insert(refunds).values(refund);
  else await tx.orm.update(refunds).set({ status, reason, screening }).where(eq(refunds.id, id));
}

function eventOf({ deposit, refund, signoff }: DepositChange): NewEvent {
  const { id, userId, chain, txHash, asset, amount, status, reason, version } = deposit;
  const money = { asset: asset.symbol, amount: formatAmount(amount) };
  const refunding = refund && { id: refund.id, status: refund.status, reason: refund.reason };
  return {
    type: 'deposit.updated',
    ...signoff,
    data: {
      id,
      userId,
      chain,
      txHash,
      ...money,
      status,
      reason,
      refund: refunding ?? null,
      version,
    },
  };
}

interface DepositFilter extends Period {
  userId?: string;
  chain?: string;
  status?: DepositStatus;
  txHash?: string;
}

export async function listDeposits(
  session: Session,
  filter: DepositFilter,
  page: PageQuery,
): Promise<Page<Deposit>> {
  const rows = await session.orm
    .select()
    .from(deposits)
    .where(
      and(
        given(page.after?.[0], (seq) => lt(deposits.seq, seq)),
        given(filter.userId, (userId) => eq(deposits.userId, userId)),
        given(filter.chain, (chain) => eq(deposits.chain, chain)),
        given(filter.status, (status) => eq(deposits.status, status)),
        given(filter.txHash, (txHash) => eq(deposits.txHash, txHash)),
        given(filter.from, (from) => gte(deposits.createdAt, from)),
        given(filter.to, (to) => lt(deposits.createdAt, to)),
      ),
    )
    .orderBy(desc(deposits.seq))
    .limit(page.limit + 1);
  const { items, next } = pageOf(rows, page, ({ seq }) => [seq]);
  return { items: items.map(toDeposit), next };
}

export async function findRefund(session: Session, id: string): Promise<Refund | undefined> {
  const [refund] = await session.orm.select().from(refunds).where(eq(refunds.id, id));
  return refund;
}

/** Each deposit's are in the order that they were tried. */
export function refundsOf(session: Session, depositIds: string[]): Promise<Refund[]> {
  return session.orm
    .select()
    .from(refunds)
    .where(inArray(refunds.depositId, depositIds))
    .orderBy(asc(refunds.ordinal));
}
