import { type SQL, sql } from 'drizzle-orm';
import { HOUSE_USER } from '../../core/ids.ts';
import { type Cutoff, type Span, within } from '../../db/cutoff.ts';
import type { Session } from '../../db/database.ts';
import type { Posting } from '../../ledger/rules/postings.ts';

export interface UserBalance {
  userId: string;
  asset: string;
  available: bigint;
  held: bigint;
}

const gainOf = (account: string): SQL =>
  sql.raw(`sum(case '${account}' when credit then amount when debit then -amount else 0 end)`);

/**
 * Leaves out those that were zero. It adds up what came before the cutoff,
 * or takes what came after from today's balances, whichever is less to read.
 */
export async function balancesAt(
  session: Session,
  userIds: string[],
  cutoff: Cutoff,
  lastPosting: number,
): Promise<UserBalance[]> {
  const backwards = lastPosting - cutoff.lower < cutoff.upper;
  const span = backwards ? { start: cutoff } : { end: cutoff };
  const sign = sql.raw(backwards ? '-' : '');
  const { rows } = await session.orm.execute<Record<keyof UserBalance, string>>(sql`
    select chosen.id as "userId", asset, available, held from unnest(${sql.param(userIds)}::text[]) as chosen (id)
    cross join lateral (
      select asset, sum(available) as available, sum(held) as held from (
        select asset, available, held from balances where user_id = chosen.id and ${backwards}
        union all
        select asset, ${sign}${gainOf('available')}, ${sign}${gainOf('held')} from postings
        where user_id = chosen.id and ${within(span, sql`postings.id`, sql`at`)} group by asset
      ) as parts group by asset
    ) as sums
    where available <> 0 or held <> 0 order by 1, 2`);
  return rows.map((row) => ({ ...row, available: BigInt(row.available), held: BigInt(row.held) }));
}

/** Everyone who has ever had a balance, in order. */
export async function userIdsAfter(
  session: Session,
  after: string,
  limit: number,
): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `select distinct user_id as id from (
       select user_id from balances where user_id > $1 and user_id <> '${HOUSE_USER}' order by user_id limit $2
     ) as some_balances order by 1`,
    [after, limit],
  );
  return rows.map(({ id }) => id);
}

export interface UserMovement
  extends Pick<Posting, 'kind' | 'subject' | 'debit' | 'credit' | 'asset' | 'amount'> {
  id: number;
  at: number;
  requestId: string | null;
  chain: string | null;
  txHash: string | null;
}

/** Oldest first. A withdrawal's hash is given only where its hold ends, since until then it can change. */
export async function movementsOf(
  session: Session,
  { userId, asset, ...span }: Span & { userId: string; asset?: string },
  { after, limit }: { after: number; limit: number },
): Promise<UserMovement[]> {
  type Row = Omit<UserMovement, 'id' | 'at' | 'amount'> & Record<'id' | 'at' | 'amount', string>;
  const { rows } = await session.orm.execute<Row & Record<string, unknown>>(sql`
    select moved.id, extract(epoch from at) * 1000 as at, moved.kind, subject, debit, credit, moved.asset, moved.amount,
      request_id as "requestId", chain, tx_hash as "txHash"
    from (
      select * from postings
      where user_id = ${userId} and id > ${after} and asset = coalesce(${asset ?? null}, asset)
        and ${within(span, sql`id`, sql`at`)}
      order by user_id, id limit ${limit}
    ) as moved
    left join lateral (
      select request_id, chain, case when moved.debit = 'held' then tx_hash end as tx_hash from withdrawals where id = subject
      union all select request_id, null, null from movements where id = subject
      union all select null, chain, tx_hash from deposits where id = subject
      limit 1
    ) as cause on true
    order by moved.id`);
  return rows.map((row) => ({
    ...row,
    id: Number(row.id),
    at: Number(row.at),
    amount: BigInt(row.amount),
  }));
}
