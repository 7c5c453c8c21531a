import { and, asc, desc, eq, gt, gte, inArray, lt, or, type SQL, sql } from 'drizzle-orm';
import { formatAmount } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import type { Search } from '../../core/search.ts';
import { LOCKS, type Session, type Statement, timestamp } from '../../db/database.ts';
import { SetupError } from '../../db/migrate.ts';
import { given, type Page, type PageQuery, type Period, pageOfAny } from '../../db/page.ts';
import { PlainRows } from '../../db/plain-rows.ts';
import { recordDecisions } from '../../events/queries/decisions.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { NewEvent } from '../../events/rules/event.ts';
import { post } from '../../ledger/queries/postings.ts';
import { hasArrived } from '../rules/confirmation.ts';
import type { Deposit, DepositChange, DepositStatus, Refund } from '../rules/deposit.ts';
import type { Sighting } from '../rules/sighting.ts';
import { deposits, refunds } from '../tables.ts';
import { noteDeposits } from './holdings.ts';
import { endSaga, openSaga, resumeSaga } from './sagas.ts';

/** The scan confirms what it has seen at no cost in calls, so the saga waits for that. */
const WAIT_FOR_SCAN_MS = 3_600_000;
/** How many small deposits can add up to a minimum. */
const MOST_BELOW_MINIMUM = 1000;

const DEPOSIT_ROWS = new PlainRows(deposits);
const REFUND_ROWS = new PlainRows(refunds);

const SELECT = `select ${DEPOSIT_ROWS.columns} from deposits`;
const SAVE: Statement = { name: 'save-deposit', text: DEPOSIT_ROWS.upsert };

const LOCK_KEY: Statement = {
  name: 'lock-deposit-key',
  writesNothing: true,
  text: 'select pg_advisory_xact_lock($1, hashtext($2))',
};

const locking = (name: string, rows: string): Statement => ({
  name: `lock-${name}`,
  writesNothing: true,
  text: `${SELECT} where ${rows} for update`,
});

const LOCK = {
  one: locking('deposit', 'id = $1'),
  group: locking('deposit-group', 'group_id = $1 order by seq'),
  foundByBalance: locking(
    'found-by-balance',
    `recipient = $1 and network = $2 and contract is not distinct from $3
      and since_height < $4 and height >= $4`,
  ),
};

type Row = typeof deposits.$inferSelect;

function toDeposit({ seq: _, asset: symbol, decimals, contract, ...row }: Row): Deposit {
  return { ...row, asset: { symbol, decimals, contract } };
}

async function read(
  session: Session,
  statement: string | Statement,
  values: unknown[],
): Promise<Deposit[]> {
  const rows = await session.query<Record<string, unknown>>(statement, values);
  return rows.map((row) => toDeposit(DEPOSIT_ROWS.read(row)));
}

export async function findDeposit(session: Session, id: string): Promise<Deposit | undefined> {
  return (await read(session, `${SELECT} where id = $1`, [id]))[0];
}

/** Every change to a deposit or to one of its refunds begins here. */
export async function lockDeposit(tx: Session, id: string): Promise<Deposit | undefined> {
  return (await read(tx, LOCK.one, [id]))[0];
}

/** Also keeps out whoever would add to the group. */
export async function lockGroup(tx: Session, groupId: string): Promise<Deposit[]> {
  await tx.write(LOCK_KEY, [LOCKS.deposit, groupId]);
  return read(tx, LOCK.group, [groupId]);
}

/** Keeps apart an address's sightings and the comparisons of its balance. Take it first. */
export async function lockAddress(tx: Session, network: string, address: string): Promise<void> {
  await tx.write(LOCK_KEY, [LOCKS.depositAddress, `${network} ${address}`]);
}

/** The deposit, if any, that a balance showed and that holds a transfer. */
export async function lockFoundByBalance(
  tx: Session,
  network: string,
  { to, contract, height }: Sighting,
): Promise<Deposit[]> {
  return height === undefined ? [] : read(tx, LOCK.foundByBalance, [to, network, contract, height]);
}

/** The same user's, at the same address and in the same asset. */
export function lockBelowMinimum(
  tx: Session,
  { network, to, userId, asset }: Deposit,
): Promise<Deposit[]> {
  // Planned for each call, since the best index depends on how many users share the address.
  return read(
    tx,
    `${SELECT} where status = 'BELOW_MINIMUM' and recipient = $1 and network = $2
       and contract is not distinct from $3 and (user_id = $4 or ($4::text is null and user_id is null))
     order by amount desc limit ${MOST_BELOW_MINIMUM} for update`,
    [to, network, asset.contract, userId],
  );
}

export function coinBelowMinimum(
  session: Session,
  network: string,
  addresses: readonly string[],
): Promise<Pick<Deposit, 'id' | 'to'>[]> {
  return session.query(
    `select id, recipient as "to" from deposits
     where status = 'BELOW_MINIMUM' and recipient = any($2) and network = $1 and contract is null
     limit ${MOST_BELOW_MINIMUM}`,
    [network, addresses],
  );
}

/** By id, the next that has become void for one reason since some time. */
export async function nextVoid(
  session: Session,
  { network, code, since, after }: { network: string; code: string; since: number; after?: string },
): Promise<Deposit | undefined> {
  const [row] = await session.orm
    .select()
    .from(deposits)
    .where(
      and(
        eq(deposits.status, 'VOID'),
        eq(deposits.network, network),
        sql`reason ->> 'code' = ${code}`,
        gte(deposits.updatedAt, since),
        given(after, (id) => gt(deposits.id, id)),
      ),
    )
    .orderBy(asc(deposits.id))
    .limit(1);
  return row && toDeposit(row);
}

export async function totalFoundByBalance(
  session: Session,
  network: string,
  address: string,
): Promise<bigint> {
  const [row] = await session.query<{ total: string | null }>(
    'select sum(amount) as total from deposits where recipient = $2 and network = $1 and since_height is not null',
    [network, address],
  );
  return BigInt(row?.total ?? 0);
}

/** What reports alone have brought in since then, below the thresholds. Keeps out whoever would add to it. */
export async function lockBelievedTotal(
  tx: Session,
  asset: string,
  since: number,
): Promise<bigint> {
  await tx.write(LOCK_KEY, [LOCKS.believedReports, asset]);
  const [row] = await tx.query<{ total: string | null }>(
    `select sum(amount) as total from deposits
     where created_at > $2 and asset = $1 and reported_by is not null and not above_threshold`,
    [asset, timestamp(since)],
  );
  return BigInt(row?.total ?? 0);
}

/** Commits a change together with its postings, its event, and the start or end of its saga. */
export async function saveDeposit(tx: Session, change: DepositChange, now: number): Promise<void> {
  const { deposit, refund, postings = [], quiet, resume } = change;
  const { symbol, decimals, contract } = deposit.asset;
  const row = { ...deposit, asset: symbol, decimals, contract };
  await tx.write(SAVE, DEPOSIT_ROWS.valuesOf(row));
  if (refund) await saveRefund(tx, refund);
  if (quiet) return;
  if (hasArrived(deposit)) await noteDeposits(tx, [deposit.id], now);
  await post(tx, postings, now);
  await recordEvents(tx, [eventOf(change)], now);
  if (change.decision) await recordDecisions(tx, [change.decision], now);

  const id = refund?.id ?? deposit.id;
  if (refund ? refund.status === 'ORDERED' : deposit.version === 1) {
    const kind = refund ? 'refund' : 'screening';
    const scanned = deposit.status === 'CONFIRMING' && deposit.seenBy.includes('chain');
    const dispatchAt = scanned ? now + WAIT_FOR_SCAN_MS : now;
    await openSaga(tx, { id, kind, depositId: deposit.id, dispatchAt }, now);
  }
  if (resume) await resumeSaga(tx, id, now);
  if (!['CONFIRMING', 'SCREENING', 'REFUNDING'].includes(deposit.status)) {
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

export interface DepositFilter extends Period {
  userId?: string;
  chain?: string;
  status?: DepositStatus;
  txHashes?: string[];
  search?: Search;
}

export async function listDeposits(
  session: Session,
  filter: DepositFilter,
  page: PageQuery,
): Promise<Page<Deposit>> {
  const read = (match: SQL | undefined) =>
    session.orm
      .select()
      .from(deposits)
      .where(
        and(
          match,
          given(page.after, olderThan),
          given(filter.userId, (userId) => eq(deposits.userId, userId)),
          given(filter.chain, (chain) => eq(deposits.chain, chain)),
          given(filter.status, (status) => eq(deposits.status, status)),
          given(filter.txHashes, (hashes) => inArray(deposits.txHash, hashes)),
          given(filter.from, (from) => gte(deposits.createdAt, from)),
          given(filter.to, (to) => lt(deposits.createdAt, to)),
        ),
      )
      .orderBy(desc(deposits.createdAt), desc(deposits.seq))
      .limit(page.limit + 1);
  const matches = filter.search ? matchesOf(filter.search) : [undefined];
  const { items, next } = await pageOfAny(matches, read, page, (row) => [row.createdAt, row.seq]);
  return { items: items.map(toDeposit), next };
}

/** A cursor from the first release has the row's number alone. */
function olderThan([first = 0, seq]: number[]): SQL {
  if (seq === undefined) return lt(deposits.seq, first);
  return sql`(${deposits.createdAt}, ${deposits.seq}) < (${timestamp(first)}, ${seq})`;
}

function matchesOf({ text, ids, hashes, addresses }: Search): (SQL | undefined)[] {
  return [
    or(inArray(deposits.id, ids), inArray(deposits.txHash, hashes)),
    eq(deposits.userId, text),
    ...addresses.map((address) => eq(deposits.to, address)),
  ];
}

export async function findRefund(session: Session, id: string): Promise<Refund | undefined> {
  const [row] = await session.query<Record<string, unknown>>(
    `select ${REFUND_ROWS.columns} from refunds where id = $1`,
    [id],
  );
  return row && REFUND_ROWS.read(row);
}

/** Each deposit's are in the order that they were tried. */
export function refundsOf(session: Session, depositIds: string[]): Promise<Refund[]> {
  return session.orm
    .select()
    .from(refunds)
    .where(inArray(refunds.depositId, depositIds))
    .orderBy(asc(refunds.ordinal));
}

/**
 * The unexplained payments that may have been a deposit's refund: those of its whole amount, and
 * those that show only a reference to one of `withdrawalIds`.
 */
export function possibleRefunds(
  session: Session,
  { chain, asset, amount }: Deposit,
  withdrawalIds: readonly string[],
): Promise<{ txId: string; recipient: string | null }[]> {
  return session.query(
    `select tx_id as "txId", recipient from unexplained
     where chain = $1 and claimed_by is null and (
       (asset = $2 and amount = $3) or (recipient is null and withdrawal_id = any($4::uuid[]))
     ) order by tx_id`,
    [chain, asset.symbol, amount.toString(), withdrawalIds],
  );
}

/** Under its chain's old name a deposit could not be refunded, and no recovery would hold it. */
export async function refuseOrphanedDeposits(
  session: Session,
  chains: ReadonlyMap<string, Chain>,
): Promise<void> {
  const open = await session.query<{ chain: string; network: string }>(
    `select distinct chain, network from deposits
     where status in ('CONFIRMING', 'SCREENING', 'QUARANTINED', 'REFUNDING')`,
  );
  for (const { chain, network } of open) {
    const renamed = [...chains.values()].find((one) => one.network === network);
    if (!renamed || chains.get(chain)?.network === network) continue;
    throw new SetupError(
      `There are unfinished or quarantined deposits on ${chain} (${network}), and the config renames that chain to ${renamed.settings.id}. Keep its name until they are credited or refunded`,
    );
  }
}
