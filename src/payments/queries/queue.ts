import type { Chain } from '../../core/chain.ts';
import {
  anyOf,
  type Database,
  type Session,
  type Statement,
  timestamp,
} from '../../db/database.ts';
import type { Queued } from '../rules/hold-back.ts';
import { FROZEN, RECIPIENT_STOPPED, SUSPECT, USER_BLOCKED } from './gate.ts';
import { TERMS, termsOf } from './terms.ts';
import { toWithdrawal, WITHDRAWAL_ROWS } from './withdrawals.ts';

export interface QueueQuery {
  /** Only those that it can pay exactly as asked are read. */
  chain: Chain;
  dueBy: number;
  limit: number;
  /** Those that this process is already dealing with. */
  except: readonly string[];
  /** Processes that share a chain each look first at their own part of its queue. */
  part?: { index: number; of: number };
}

const SELECT = `
  select ${WITHDRAWAL_ROWS.columns}, ${FROZEN} as frozen, ${USER_BLOCKED} as "userBlocked", ${SUSPECT} as suspect,
    ${RECIPIENT_STOPPED} as "recipientStopped"
  from withdrawals`;

// The planner cannot see inside these sub-selects, so it keeps one plan and does not make another
// for each round.
const READY: Statement = {
  name: 'read-ready',
  text: `${SELECT}
    where queue = 'ready' and chain = (select $1::text) and due_at <= (select $2::timestamptz)
      and id not in (select unnest((select $3::uuid[]))) and seq % $5 = $6
      and ${TERMS} = ${anyOf('$7', 'text')}
    order by due_at, seq limit (select $4::integer)`,
};

type Row = Omit<Queued, 'withdrawal'>;

function toQueued(row: Row): Queued {
  const { frozen, userBlocked, recipientStopped, suspect } = row;
  const withdrawal = toWithdrawal(WITHDRAWAL_ROWS.read(row));
  return { withdrawal, frozen, userBlocked, recipientStopped, suspect };
}

async function read(session: Session, sql: string, values: unknown[]): Promise<Queued[]> {
  return (await session.query<Row>(sql, values)).map(toQueued);
}

export async function readReady(
  database: Database,
  { chain, dueBy, except, limit, part = { index: 0, of: 1 } }: QueueQuery,
): Promise<Queued[]> {
  const values = [
    chain.settings.id,
    timestamp(dueBy),
    except,
    limit,
    part.of,
    part.index,
    termsOf(chain),
  ];
  return (await database.read<Row>(READY, values)).map(toQueued);
}

/** The oldest of those that name one of these lanes, up to the limit for each. Collections come last. */
export function readTied(
  session: Session,
  { chain, dueBy, except, limit }: QueueQuery,
  laneIds: readonly number[],
): Promise<Queued[]> {
  return read(
    session,
    `select tied.* from unnest($1::integer[]) as named (lane), lateral (
       ${SELECT} where queue = 'tied' and source_lane_id = named.lane and due_at <= $2
         and id not in (select unnest($3::uuid[])) and chain = $5 and ${TERMS} = any($6)
       order by source is not null, seq limit $4
     ) as tied`,
    [laneIds, timestamp(dueBy), except, limit, chain.settings.id, termsOf(chain)],
  );
}

/** The oldest that wait for funds in one asset, up to an amount if one is given. */
export function readUnfunded(
  session: Session,
  { chain, dueBy, except, limit }: Omit<QueueQuery, 'part'>,
  asset: string,
  upTo?: bigint,
): Promise<Queued[]> {
  return read(
    session,
    `${SELECT} where queue = 'funds' and chain = $1 and due_at <= $2
       and id not in (select unnest($3::uuid[])) and asset = $5 and ($6::numeric is null or amount <= $6)
       and ${TERMS} = any($7)
     order by seq limit $4`,
    [
      chain.settings.id,
      timestamp(dueBy),
      except,
      limit,
      asset,
      upTo?.toString() ?? null,
      termsOf(chain),
    ],
  );
}

/** Those with no slot that resemble an unexplained payment, and are not in review for it yet. */
export function readSuspected(session: Session, chain: string, limit: number): Promise<Queued[]> {
  return read(
    session,
    `${SELECT} where chain = $1 and outcome = 'pending' and slot_id is null
       and status <> 'NEEDS_REVIEW' and ${SUSPECT} is not null
     order by created_at, seq limit $2`,
    [chain, limit],
  );
}

/** The smallest amount that waits for funds in each asset. It costs the same for any backlog. */
export async function smallestUnfunded(
  session: Session,
  chain: Chain,
): Promise<Map<string, bigint>> {
  const rows = await session.query<{ symbol: string; amount: string }>(
    `select symbol, amount from unnest($2::text[]) as symbol, lateral (
       select amount from withdrawals where queue = 'funds' and chain = $1 and asset = symbol
         and ${TERMS} = any($3)
       order by amount limit 1
     ) as smallest`,
    [chain.settings.id, [...chain.settings.assets.keys()], termsOf(chain)],
  );
  return new Map(rows.map(({ symbol, amount }) => [symbol, BigInt(amount)]));
}

/** Puts back those that no freeze covers any more. Returns how many. */
export async function requeueUnfrozen(
  session: Session,
  chain: string,
  limit: number,
): Promise<number> {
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
export async function resetFutureDueTimes(
  session: Session,
  chain: string,
  latest: number,
  now: number,
): Promise<void> {
  await session.query(
    `update withdrawals set due_at = $3 where id = any(array(
       select id from withdrawals where (queue = 'ready' or queue = 'funds' or queue = 'tied') and chain = $1 and due_at > $2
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
