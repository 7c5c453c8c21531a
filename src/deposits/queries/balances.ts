import { and, asc, eq, lt, type SQL } from 'drizzle-orm';
import type { BlockRef, Chain } from '../../core/chain.ts';
import { type Session, timestamp } from '../../db/database.ts';
import type { BalanceChange, Compared } from '../rules/balance.ts';
import { COIN } from '../rules/holding.ts';
import { depositBalances as balances } from '../tables.ts';
import { ARRIVED } from './holdings.ts';

/** How many of the most recently active holdings are looked at for one that has not been read since. */
const ACTIVE_HOLDINGS = 10_000;

export function contractsOf({ settings }: Chain): string[] {
  return [...settings.assets.values()].map(({ contract }) => contract ?? COIN).sort();
}

export async function trackBalances(
  tx: Session,
  chain: Chain,
  addresses: readonly string[],
): Promise<void> {
  if (addresses.length === 0) return;
  await tx.query(
    `insert into deposit_balances (network, address, contract)
     select $1, * from unnest($2::text[]) as address, unnest($3::text[]) as contract on conflict do nothing`,
    [chain.network, addresses, contractsOf(chain)],
  );
}

/** Tracks the next page of registered addresses. Returns where it ended, or null if none was left. */
export async function trackBalancesAfter(
  session: Session,
  chain: Chain,
  seq: number,
): Promise<number | null> {
  const [row] = await session.query<{ last: string | null }>(
    `with page as (select * from deposit_addresses where seq > $2 order by seq limit 10000),
     tracked as (
       insert into deposit_balances (network, address, contract)
       select network, address, contract from page, unnest($3::text[]) as contract
       where network = $1 and memo is null on conflict do nothing
     )
     select max(seq) as last from page`,
    [chain.network, seq, contractsOf(chain)],
  );
  return row?.last ? Number(row.last) : null;
}

function coinAt(network: string, address: string): SQL | undefined {
  return and(
    eq(balances.network, network),
    eq(balances.address, address),
    eq(balances.contract, COIN),
  );
}

export async function findCompared(
  session: Session,
  network: string,
  address: string,
): Promise<Compared | undefined> {
  return (await session.orm.select().from(balances).where(coinAt(network, address)))[0];
}

export async function markUrgent(
  session: Session,
  network: string,
  address: string,
): Promise<void> {
  await session.orm.update(balances).set({ readAt: null }).where(coinAt(network, address));
}

/** One asset on one network. */
export interface Balances {
  network: string;
  contract: string;
}

const UNREAD = 'network = $1 and contract = $2 and reading_height is null';

/** Those with no reading that waits: the urgent first, then the least recently read. */
export async function addressesToRead(
  session: Session,
  { network, contract }: Balances,
  { urgentOnly, limit }: { urgentOnly: boolean; limit: number },
): Promise<string[]> {
  const rows = await session.query<{ address: string }>(
    `select address from deposit_balances where ${UNREAD} ${urgentOnly ? 'and read_at is null' : ''}
     order by read_at nulls first limit $3`,
    [network, contract, limit],
  );
  return rows.map(({ address }) => address);
}

/** Those whose holding has changed since they were last read, the latest first. */
export async function activeAddresses(
  session: Session,
  { network, contract }: Balances,
  limit: number,
): Promise<string[]> {
  const rows = await session.query<{ address: string }>(
    `select address from (
       select address, active_at from holdings where network = $1 and contract = $2
       order by active_at desc limit ${ACTIVE_HOLDINGS}
     ) as active where exists (
       select from deposit_balances where ${UNREAD} and address = active.address and read_at <= active_at
     ) order by active_at desc limit $3`,
    [network, contract, limit],
  );
  return rows.map(({ address }) => address);
}

/** One asset's readings at one block. Each is as of some height from that block to `through`. */
export interface Reading extends Balances {
  block: BlockRef;
  through: number;
}

export async function storeReadings(
  session: Session,
  { network, contract, block, through }: Reading,
  amounts: readonly [address: string, amount: bigint][],
  now: number,
): Promise<void> {
  const columns = [amounts.map(([address]) => address), amounts.map(([, one]) => `${one}`)];
  await session.query(
    `update deposit_balances set reading_height = $3, reading_hash = $4, reading_through = $5,
       reading = amount, read_at = $6
     from unnest($7::text[], $8::numeric[]) as read (holder, amount)
     where ${UNREAD} and address = holder and coalesce(height, 0) <= $3`,
    [network, contract, block.height, block.hash, through, timestamp(now), ...columns],
  );
}

/** The oldest reading that waits, if it is wholly below a height. */
export async function oldestReading(
  session: Session,
  network: string,
  belowHeight: number,
): Promise<Reading | undefined> {
  const [row] = await session.orm
    .select()
    .from(balances)
    .where(and(eq(balances.network, network), lt(balances.readingHeight, belowHeight)))
    .orderBy(asc(balances.readingHeight))
    .limit(1);
  if (!row) return undefined;
  const block = { height: row.readingHeight, hash: row.readingHash } as BlockRef;
  const through = row.readingThrough ?? block.height;
  return through < belowHeight ? { network, contract: row.contract, block, through } : undefined;
}

/** An earlier reading from before `fromHeight` cannot be compared with. */
export interface Readings extends Reading {
  fromHeight: number;
}

const AT_BLOCK = `network = $1 and reading_height = $2 and reading_hash = $3 and contract = $4
  and coalesce(reading_through, $2) = $5`;

function keyOf({ network, block, contract, through }: Reading): unknown[] {
  return [network, block.height, block.hash, contract, through];
}

const DEPOSITS = `from deposits where recipient = read.address and network = $1
  and coalesce(deposits.contract, '') = $4`;
const SPENDS = `from deposit_spends as spend
  where spend.network = $1 and spend.address = read.address and spend.contract = $4`;

const DISCARD = `update deposit_balances as read set reading_height = null, reading_hash = null,
  reading_through = null, reading = null, read_at = null where ${AT_BLOCK}`;

export async function discardReadings(session: Session, reading: Reading): Promise<void> {
  await session.query(DISCARD, keyOf(reading));
}

/** Discards those that may or may not include something that moved while they were taken. */
export async function discardUncertain(session: Session, reading: Reading): Promise<void> {
  if (reading.through === reading.block.height) return;
  await session.query(
    `${DISCARD} and (exists (select ${DEPOSITS} and deposits.height > $2 and deposits.height <= $5)
       or exists (select ${SPENDS} and spend.height > $2 and spend.height <= $5))`,
    keyOf(reading),
  );
}

export async function balanceChanges(
  session: Session,
  readings: Readings,
  address: string | null = null,
): Promise<BalanceChange[]> {
  const deposited = `select coalesce(sum(amount), 0) ${DEPOSITS} and status <> 'VOID'`;
  // The scan has passed these blocks, so one that it did not confirm was in a block that a reorg undid.
  const arrived = `status <> 'CONFIRMING'`;
  type Row = Record<'address' | 'balance' | 'reading' | 'spent' | 'deposited', string>;
  const rows = await session.query<Row & { since: string | null; made: boolean }>(
    `with read as (
       select address, balance, reading, case when height + 1 >= $6 then height end as since
       from deposit_balances where ${AT_BLOCK} and ($7::text is null or address = $7)
     )
     select *,
       exists (select from deposit_addresses where network = $1 and address = read.address
         and issuer is not null) as made,
       (select coalesce(sum(amount), 0) ${SPENDS} and height > coalesce(since, -1) and height <= $2) as spent,
       case when since is null then (${deposited} and coalesce(height, 0) <= $2)
         else (${deposited} and ${arrived} and height > since and height <= $2) end as deposited
     from read order by address`,
    [...keyOf(readings), readings.fromHeight, address],
  );
  return rows.map((row) => ({
    address: row.address,
    made: row.made,
    since: row.since === null ? null : { height: Number(row.since), balance: BigInt(row.balance) },
    balance: BigInt(row.reading),
    spent: BigInt(row.spent),
    deposited: BigInt(row.deposited),
  }));
}

/**
 * What was deposited after the block, by address. One that has paid anything out since, or whose
 * earlier deposit is not decided yet, is left out: its holding cannot be held against the reading.
 */
export async function depositedSince(
  tx: Session,
  { network, block, contract }: Reading,
  addresses: readonly string[],
): Promise<Map<string, bigint>> {
  const rows = await tx.query<{ address: string; amount: string }>(
    `select address, (select coalesce(sum(amount), 0) ${DEPOSITS} and ${ARRIVED} and height > $2) as amount
     from unnest($3::text[]) as read (address)
     where not exists (select ${SPENDS} and height > $2 and amount > 0 and booked)
       and not exists (select ${DEPOSITS} and status = 'CONFIRMING' and height <= $2)`,
    [network, block.height, addresses, contract],
  );
  return new Map(rows.map(({ address, amount }) => [address, BigInt(amount)]));
}

/** Makes each reading the one that the next is compared with. Returns those that were still waiting. */
export async function acceptReadings(
  tx: Session,
  readings: Readings,
  addresses: readonly string[],
): Promise<Set<string>> {
  const rows = await tx.query<{ address: string }>(
    `with accepted as (
       update deposit_balances set height = $2, balance = reading,
         first_height = case when height + 1 >= $6 then first_height else $2 end,
         reading_height = null, reading_hash = null, reading_through = null, reading = null
       where ${AT_BLOCK} and address = any($7) returning address
     ), counted as (
       delete from deposit_spends
       where network = $1 and address in (select address from accepted) and contract = $4 and height <= $2
     )
     select address from accepted`,
    [...keyOf(readings), readings.fromHeight, addresses],
  );
  return new Set(rows.map(({ address }) => address));
}
