import { type Session, type Statement, timestamp } from '../../db/database.ts';
import { ALL_USERS, DAY_MS, type Usage } from '../rules/limits.ts';

// The withdrawals are the truth about a limit, so one that ends unpaid or ages out gives its share
// back with no further write. A stored total only rises between counts. It may therefore let a
// request in, and only a fresh count may refuse one.

type UsageKey = Omit<Usage, 'total'>;
type Row = UsageKey & { total: string };

const WANTED = `json_to_recordset($1) as wanted (asset text, "userId" text, total numeric, at timestamptz)`;

// A process whose policy lacks a limit adds nothing to its total, so then the total must be counted
// again. The margin covers the time between a process's reports, and the difference between clocks.
const POLICIES_DIFFERED = `(
  select count(distinct coalesce(policy_version, '')) > 1 from processes
  where seen_at > usages.counted_at - interval '5 seconds'
)`;

const LOCK: Statement = {
  name: 'lock-usages',
  text: `
    insert into usages (asset, user_id, total, counted_at)
    select distinct asset, "userId", 0, 'epoch'::timestamptz from ${WANTED} order by 1, 2
    on conflict (asset, user_id) do update set total = usages.total
    returning asset, user_id as "userId", total, case when ${POLICIES_DIFFERED} then 'epoch' else counted_at end as "countedAt"`,
};

const sumOf = (whose: string): string => `(
  select coalesce(sum(amount), 0) from withdrawals
  where ${whose} and created_at > $2 and asset = wanted.asset and kind = 'user' and outcome <> 'not_paid'
)`;

const COUNT = `
  select asset, "userId", case "userId"
    when '${ALL_USERS}' then ${sumOf('true')}
    else ${sumOf('user_id = wanted."userId"')}
  end as total from ${WANTED}`;

const SAVE: Statement = {
  name: 'save-usages',
  text: `
    update usages set total = wanted.total, counted_at = coalesce(wanted.at, counted_at)
    from ${WANTED} where usages.asset = wanted.asset and user_id = wanted."userId"`,
};

const keysOf = (wanted: readonly UsageKey[]): string =>
  JSON.stringify(wanted.map(({ asset, userId }) => ({ asset, userId })));

/** Locks them in one order. Call it before any balance is locked. */
export async function lockUsages(
  tx: Session,
  wanted: readonly UsageKey[],
): Promise<(Usage & { countedAt: number })[]> {
  if (wanted.length === 0) return [];
  const rows = await tx.query<Row & { countedAt: Date | string }>(LOCK, [keysOf(wanted)]);
  return rows.map((row) => ({
    ...row,
    total: BigInt(row.total),
    countedAt: new Date(row.countedAt).getTime(),
  }));
}

/** A statement of its own, so that it sees the commit of whoever held the lock before. */
export async function countUsages(
  session: Session,
  wanted: readonly UsageKey[],
  now: number,
): Promise<Usage[]> {
  if (wanted.length === 0) return [];
  const rows = await session.query<Row>(COUNT, [keysOf(wanted), timestamp(now - DAY_MS)]);
  return rows.map((row) => ({ ...row, total: BigInt(row.total) }));
}

/** `countedAt` is given for those that were counted afresh. */
export async function saveUsages(
  tx: Session,
  usages: readonly (Usage & { countedAt: number | null })[],
): Promise<void> {
  if (usages.length === 0) return;
  const rows = usages.map(({ asset, userId, total, countedAt }) => ({
    asset,
    userId,
    total: total.toString(),
    at: countedAt === null ? null : timestamp(countedAt),
  }));
  await tx.write(SAVE, [JSON.stringify(rows)]);
}
