import { type Session, timestamp } from '../../db/database.ts';
import type { EndedCollection, NotCredited } from '../rules/collection.ts';
import { keyOf } from '../rules/holding.ts';
import { ARRIVED } from './holdings.ts';

/** Addresses at which a deposit has changed, or a collection has ended. */
export async function addressesToReview(
  session: Session,
  network: string,
  limit: number,
): Promise<string[]> {
  const rows = await session.query<{ address: string }>(
    `(select address from holdings where network = $1 and clean is null limit $2)
     union
     (select address from holdings where network = $1 and collection_id is not null
        and (select outcome from withdrawals where id = collection_id) <> 'pending' limit $2)`,
    [network, limit],
  );
  return rows.map(({ address }) => address);
}

/** Those of these collections that have ended, by id. */
export async function endedCollections(
  session: Session,
  ids: readonly string[],
): Promise<Map<string, EndedCollection>> {
  if (ids.length === 0) return new Map();
  type Row = Pick<EndedCollection, 'outcome' | 'reason'> & Record<'id' | 'amount', string>;
  const rows = await session.query<Row & { height: string | null }>(
    `select withdrawals.id, outcome, debited as amount, reason, height
     from withdrawals left join slots on slots.id = slot_id
     where withdrawals.id = any($1::uuid[]) and outcome <> 'pending'`,
    [ids],
  );
  return new Map(
    rows.map(({ id, amount, height, ...rest }) => [
      id,
      { ...rest, amount: BigInt(amount), height: height === null ? null : Number(height) },
    ]),
  );
}

/** By the holding's `keyOf`. A refund is paid from a hot wallet, so its deposit is still there. */
export async function depositsNotCredited(
  session: Session,
  network: string,
  addresses: readonly string[],
): Promise<Map<string, NotCredited[]>> {
  const rows = await session.query<Record<'id' | 'address' | 'contract' | 'amount', string>>(
    `select id, recipient as address, coalesce(contract, '') as contract, amount from deposits
     where recipient = any($2) and network = $1 and ${ARRIVED} and status <> 'CREDITED'`,
    [network, addresses],
  );
  const found = new Map<string, NotCredited[]>();
  for (const row of rows) {
    const deposits = found.get(keyOf(row)) ?? [];
    deposits.push({ id: row.id, amount: BigInt(row.amount) });
    found.set(keyOf(row), deposits);
  }
  return found;
}

export interface DueQuery {
  network: string;
  /** By contract. */
  thresholds: ReadonlyMap<string, bigint>;
  /** For each asset. */
  limit: number;
  now: number;
}

/** Holdings with clean money above their threshold, the largest of each asset first. */
export function dueHoldings(
  session: Session,
  { network, thresholds, limit, now }: DueQuery,
): Promise<{ address: string; contract: string }[]> {
  return session.query(
    `select due.* from unnest($2::text[], $3::numeric[]) as asset (token, threshold), lateral (
       select address, contract from holdings
       where network = $1 and contract = token and clean > 0 and clean > threshold
         and collection_id is null and (retry_at is null or retry_at <= $4)
       order by clean desc limit $5
     ) as due`,
    [network, [...thresholds.keys()], [...thresholds.values()].map(String), timestamp(now), limit],
  );
}

/**
 * Assets that a wallet is low on or a withdrawal waits for. One with a collection under way is left
 * out, or all its dust would be collected while the first round waits for finality.
 */
export async function assetsRunningLow(
  session: Session,
  { chain, network, assets }: { chain: string; network: string; assets: readonly string[] },
): Promise<Set<string>> {
  const rows = await session.query<{ symbol: string }>(
    `select symbol from unnest($3::text[]) as symbol where (
       exists (select from withdrawals where queue = 'funds' and chain = $1 and asset = symbol)
       or exists (
         select from shortages join lanes on id = lane_id
         where chain = $1 and not retired and asset = symbol and kind = 'low'
       )
     ) and not exists (
       select from holdings where network = $2 and collection_id is not null and asset = symbol
     )`,
    [chain, network, assets],
  );
  return new Set(rows.map(({ symbol }) => symbol));
}

export interface CollectingLane {
  /** How many payments wait that only it may make. */
  queued: number;
  /** When it last found a transaction that Sluice has no record of, and its books' height now. */
  unexplainedAt: string | null;
  booksHeight: number | null;
}

export async function readCollectingLane(session: Session, id: number): Promise<CollectingLane> {
  const [row] = await session.query<CollectingLane>(
    `select books_height::float8 as "booksHeight",
       (select count(*)::integer from withdrawals where queue = 'tied' and source_lane_id = $1) as queued,
       (select max(found_at)::text from unexplained where lane_id = $1) as "unexplainedAt"
     from lanes where id = $1`,
    [id],
  );
  return row as CollectingLane;
}

export async function isCollecting(
  session: Session,
  network: string,
  address: string,
  contract: string,
): Promise<boolean> {
  const rows = await session.query(
    `select from withdrawals
     where outcome = 'pending' and network = $1 and source ->> 'address' = $2 and contract = $3`,
    [network, address, contract],
  );
  return rows.length > 0;
}
