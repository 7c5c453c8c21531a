import { and, eq, lte, type SQL, sql } from 'drizzle-orm';
import type { Withdrawal } from '../core/withdrawal.ts';
import { type Session, timestamp } from './database.ts';
import { FROZEN, SUSPECT, type Suspect, USER_BLOCKED } from './gate.ts';
import { withdrawals } from './schema/withdrawals.ts';
import { fromPlainRow, PLAIN_COLUMNS } from './withdrawals.ts';

export interface QueueQuery {
  chain: string;
  dueBy: number;
  limit: number;
  /** Those that this process is already dealing with. */
  except: readonly string[];
  /** Processes that share a chain each look first at their own part of its queue. */
  part?: { index: number; of: number };
}

function matches({ chain, dueBy, except, part }: QueueQuery): SQL | undefined {
  return and(
    eq(withdrawals.chain, chain),
    lte(withdrawals.dueAt, dueBy),
    except.length > 0
      ? sql`${withdrawals.id} not in (select unnest(${sql.param(except)}::uuid[]))`
      : undefined,
    part && sql`${withdrawals.seq} % ${part.of} = ${part.index}`,
  );
}

/** A first look at what the gate would say, so that nothing is signed in vain. */
export interface Queued {
  withdrawal: Withdrawal;
  frozen: boolean;
  userBlocked: boolean;
  suspect: Suspect | null;
}

const SELECT = sql.raw(`
  select ${PLAIN_COLUMNS}, ${FROZEN} as frozen, ${USER_BLOCKED} as "userBlocked", ${SUSPECT} as suspect
  from withdrawals`);

async function read(
  session: Session,
  where: SQL | undefined,
  order: SQL,
  limit: number,
): Promise<Queued[]> {
  const { rows } = await session.orm.execute<Omit<Queued, 'withdrawal'>>(
    sql`${SELECT} where ${where} order by ${order} limit ${limit}`,
  );
  return rows.map((row) => {
    const { frozen, userBlocked, suspect } = row;
    return { withdrawal: fromPlainRow(row), frozen, userBlocked, suspect };
  });
}

export function readReady(session: Session, query: QueueQuery): Promise<Queued[]> {
  return read(session, and(sql`queue = 'ready'`, matches(query)), sql`due_at, seq`, query.limit);
}

/** Those that only this lane may pay. */
export function readTied(
  session: Session,
  laneId: number,
  dueBy: number,
  limit: number,
): Promise<Queued[]> {
  const where = and(
    sql`queue = 'tied'`,
    eq(withdrawals.sourceLaneId, laneId),
    lte(withdrawals.dueAt, dueBy),
  );
  return read(session, where, sql`seq`, limit);
}

/** The oldest that wait for funds in one asset, up to an amount if one is given. */
export function readUnfunded(
  session: Session,
  query: QueueQuery,
  asset: string,
  upTo?: bigint,
): Promise<Queued[]> {
  const small = upTo === undefined ? undefined : lte(withdrawals.amount, upTo);
  const where = and(sql`queue = 'funds'`, eq(withdrawals.asset, asset), small, matches(query));
  return read(session, where, sql`seq`, query.limit);
}

/** Those with no slot that resemble an unexplained payment, and are not in review for it yet. */
export function readSuspected(session: Session, chain: string, limit: number): Promise<Queued[]> {
  const open = sql`outcome = 'pending' and slot_id is null and status <> 'NEEDS_REVIEW'`;
  const where = and(eq(withdrawals.chain, chain), open, sql.raw(`${SUSPECT} is not null`));
  return read(session, where, sql`created_at, seq`, limit);
}

/** The smallest amount that waits for funds in each asset. It costs the same for any backlog. */
export async function smallestUnfunded(
  session: Session,
  chain: string,
  assets: string[],
): Promise<Map<string, bigint>> {
  const rows = await session.query<{ symbol: string; amount: string }>(
    `select symbol, amount from unnest($2::text[]) as symbol, lateral (
       select amount from withdrawals where queue = 'funds' and chain = $1 and asset = symbol
       order by amount limit 1
     ) as smallest`,
    [chain, assets],
  );
  return new Map(rows.map(({ symbol, amount }) => [symbol, BigInt(amount)]));
}

/** Puts back those that no freeze covers any more. Returns how many. */
export async function thaw(session: Session, chain: string, limit: number): Promise<number> {
  const rows = await session.query(
    `update withdrawals set queue = 'ready' where id = any(array(
       select id from withdrawals where queue = 'frozen' and chain = $1 and not ${FROZEN}
       limit $2 for no key update skip locked
     )) returning id`,
    [chain, limit],
  );
  return rows.length;
}

/** A due time beyond `latest` came from a clock that was ahead, and is not waited for. */
export async function bringForward(
  session: Session,
  chain: string,
  latest: number,
  now: number,
): Promise<void> {
  await session.query(
    `update withdrawals set due_at = $3 where id = any(array(
       select id from withdrawals where (queue = 'ready' or queue = 'funds') and chain = $1 and due_at > $2
       for no key update skip locked
     ))`,
    [chain, timestamp(latest), timestamp(now)],
  );
}

export async function queueDepths(session: Session): Promise<Map<string, number>> {
  const rows = await session.query<{ chain: string; count: number }>(
    `select chain, count(*)::integer from withdrawals
     where outcome = 'pending' and queue <> 'screening' group by chain`,
  );
  return new Map(rows.map(({ chain, count }) => [chain, count]));
}
