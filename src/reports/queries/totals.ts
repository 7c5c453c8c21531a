import { type SQL, sql } from 'drizzle-orm';
import { HOUSE_USER } from '../../core/ids.ts';
import { type Cutoff, within } from '../../db/cutoff.ts';
import { type Database, LOCKS, type Session, timestamp } from '../../db/database.ts';
import { LANE_THEN } from '../../ledger/queries/postings.ts';
import type { Total } from '../rules/total.ts';

// Postings are summed a page at a time, once, away from the payments that make them. A total at any
// moment is then the pages before it, and the postings of the few pages that it divides.

/** How many ids a page spans. Stored pages depend on it. */
export const PAGE = 10_000;

const FEW_PAGES = 20;

/** Each turns the table `part` into rows of a `Total`. They join only what can no longer change. */
const MEASURES = {
  accounts: sql.raw(`
    select account, coalesce(case when account = 'wallet' then lane_id::text
      when account in ('available', 'held') then owner
      when account in ('cold', 'in_transit', 'uncollected') then address end, ''), asset, sum(debited)
    from (
      select debit, credit, asset, lane_id, address, sum(amount) as amount,
        case when user_id is distinct from '${HOUSE_USER}' then 'users'
          when (select kind from withdrawals where id = subject) = 'refund' then 'refunds'
          else 'house' end as owner
      from part group by 1, 2, 3, 4, 5, owner
    ) as moved
    cross join lateral (values (debit, amount), (credit, -amount)) as side (account, debited)
    group by 1, 2, 3`),

  // A slot's fee is shared evenly between what it carried. One that carried nothing was upkeep.
  // A fee that a deposit address paid itself has no slot.
  fees: sql`
    select 'charged', coalesce((select chain from withdrawals where id = subject), ''), asset, sum(amount)
    from part where kind = 'fee' group by 2, 3
    union all
    select case when paid.kind = 'collection' or postings.credit = 'uncollected' then 'collection'
        when paid.id is null then 'upkeep'
        when paid.outcome <> 'paid' or paid.slot_id is distinct from postings.subject then 'failures'
        when paid.kind in ('user', 'refund') then 'withdrawals'
        else 'treasury' end,
      coalesce(paid.chain, split_part(${LANE_THEN}, ':', 1),
        (select chain from holders where holder = postings.address order by at limit 1), ''), postings.asset,
      sum(div(postings.amount, size) + (coalesce(place, 1) <= mod(postings.amount, size))::integer)
    from part as postings
    cross join lateral (
      select coalesce((select withdrawal_ids from slots where id = subject), array[subject]) as ids offset 0
    ) as slot
    cross join lateral greatest(cardinality(ids), 1) as size
    left join lateral unnest(ids) with ordinality as carried (id, place) on true
    left join lateral (
      select id, kind, chain, outcome, slot_id from withdrawals where id = carried.id offset 0
    ) as paid on true
    where postings.kind = 'network_fee' group by 1, 2, 3`,
} satisfies Record<string, SQL>;

export type Measure = keyof typeof MEASURES;

/** `offset 0` keeps it a search by id, whatever the planner makes of the query around it. */
const postingsOfPage = (page: SQL): SQL =>
  sql`select * from postings where id > ${page} * ${PAGE}::bigint and id <= (${page} + 1) * ${PAGE}::bigint offset 0`;

async function nextPage(session: Session): Promise<number> {
  const [row] = await session.query<{ page: number | null }>(
    'select max(page) + 1 as page from journal_pages',
  );
  return row?.page ?? 0;
}

/** Whether so few pages are left to sum that a total is quick. */
export async function isSummed(session: Session, lastPosting: number): Promise<boolean> {
  return lastPosting < ((await nextPage(session)) + FEW_PAGES) * PAGE;
}

/** Sums the next page if all its postings are closed. Says whether there was one. */
export function sumNextPage(database: Database, lastPosting: number): Promise<boolean> {
  return database.transaction(async (tx) => {
    await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.pages]);
    const next = await nextPage(tx);
    if ((next + 1) * PAGE > lastPosting) return false;

    const page = sql`${next}::integer`;
    const sums = Object.entries(MEASURES).map(
      ([measure, rows]) => sql`select ${measure}::text, ${page}, * from (${rows}) as sums`,
    );
    await tx.orm.execute(sql`
      with part as (${postingsOfPage(page)}),
      noted as (insert into journal_pages select ${page}, min(at), max(at) from part)
      insert into page_totals (measure, page, name, holder, asset, amount) ${sql.join(sums, sql` union all `)}`);
    return true;
  });
}

/** For each page up to the cutoff: whether it is wholly before it, or else may be partly so. */
function pagesAt({ at, lower, upper }: Cutoff): SQL {
  const [first, last] = [sql`page * ${PAGE}::bigint + 1`, sql`(page + 1) * ${PAGE}::bigint`];
  const time = sql`${timestamp(at)}::timestamptz`;
  return sql`
    select page, summed and (earliest is null or ${last} <= ${lower} or (${last} <= ${upper} and latest < ${time})) as whole
    from generate_series(0, ${Math.ceil(upper / PAGE) - 1}::integer) as page
    left join (select *, true as summed from journal_pages) as pages using (page)
    where (${first} > ${lower} and earliest >= ${time}) is not true`;
}

export async function totalsAt(
  session: Session,
  measure: Measure,
  cutoff: Cutoff,
): Promise<Total[]> {
  const { rows } = await session.orm.execute<Record<keyof Total, string>>(sql`
    with pages as materialized (${pagesAt(cutoff)}),
    part as materialized (
      select postings.* from pages cross join lateral (${postingsOfPage(sql`page`)}) as postings
      where whole is not true and ${within({ end: cutoff }, sql`id`, sql`at`)}
    )
    select name, holder, asset, sum(amount) as amount from (
      select name, holder, asset, amount from page_totals
      where measure = ${measure} and page in (select page from pages where whole)
      union all (${MEASURES[measure]})
    ) as totals group by 1, 2, 3 having sum(amount) <> 0`);
  return rows.map((row) => ({ ...row, amount: BigInt(row.amount) }));
}

/** The same cutoff with its bounds as near as the pages can bring them, so that less is searched. */
export async function narrowed(session: Session, cutoff: Cutoff): Promise<Cutoff> {
  const { rows } = await session.orm.execute<{ page: number; whole: boolean | null }>(
    sql`${pagesAt(cutoff)} order by page`,
  );
  const broken = rows.findIndex(({ page, whole }, index) => !whole || page !== index);
  const upper = Math.min(cutoff.upper, ((rows.at(-1)?.page ?? -1) + 1) * PAGE);
  const lower = Math.max(cutoff.lower, (broken < 0 ? rows.length : broken) * PAGE);
  return { at: cutoff.at, lower: Math.min(lower, upper), upper };
}
