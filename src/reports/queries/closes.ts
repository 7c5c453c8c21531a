import { asc, desc, gt, lte } from 'drizzle-orm';
import { type Database, LOCKS, type Session, timestamp } from '../../db/database.ts';
import { scanCursorOf } from '../../deposits/queries/cursors.ts';
import type { Total } from '../rules/total.ts';
import { closes } from '../tables.ts';

export type Close = typeof closes.$inferSelect;

/** A wallet's block alone is noted this seldom, unless a report asks. */
const BLOCK_EVERY = `interval '1 hour'`;

/** The database's clock, so that no process's can move a close, and the newest posting. */
export async function readLedgerEnd(session: Session): Promise<Omit<Close, 'lastCommit'>> {
  const [row] = await session.query<{ at: string; id: string }>(
    `select floor(extract(epoch from database_time()) * 1000) as at, coalesce(max(id), 0) as id from postings`,
  );
  return { at: Number(row?.at), lastPosting: Number(row?.id) };
}

/**
 * The transactions that may have taken a posting's id and not committed it. An insert takes this
 * lock before its id, and keeps it to the end. Looking at locks holds up nobody.
 */
export async function openWriters(session: Session): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `select virtualtransaction as id from pg_locks
     where relation = 'postings'::regclass and mode = 'RowExclusiveLock'
       and database = (select oid from pg_database where datname = current_database())`,
  );
  return rows.map(({ id }) => id);
}

export async function lastClose(session: Session): Promise<Close | undefined> {
  return (await session.orm.select().from(closes).orderBy(desc(closes.at)).limit(1))[0];
}

/** The last at or before a time, and the first after it. */
export async function closesAround(
  session: Session,
  at: number,
): Promise<Partial<Record<'before' | 'after', Close>>> {
  const all = () => session.orm.select().from(closes);
  const [before] = await all().where(lte(closes.at, at)).orderBy(desc(closes.at)).limit(1);
  const [after] = await all().where(gt(closes.at, at)).orderBy(asc(closes.at)).limit(1);
  return { before, after };
}

/** Closes never go back, whichever process is late and even if the database's clock is set back. */
export function insertClose(database: Database, end: Close, everyBlock: boolean): Promise<Close> {
  return database.transaction(async (tx) => {
    await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.close]);
    const last = await lastClose(tx);
    const close = {
      at: Math.max(end.at, (last?.at ?? 0) + 1),
      lastPosting: Math.max(end.lastPosting, last?.lastPosting ?? 0),
      lastCommit: Math.max(end.lastCommit, last?.lastCommit ?? 0),
    };
    await tx.orm.insert(closes).values(close);
    await tx.query(NOTE_HOLDERS, [timestamp(close.at), everyBlock]);
    return close;
  });
}

const NOTE_HOLDERS = `
  insert into holders (holder, at, name, chain, backend, height, read_at)
  select now.holder, $1::timestamptz, now.name, now.chain, now.backend, now.height, now.read_at
  from (
    select id::text, label, chain, backend, books_height, reconciled_at from lanes
    union all select address, address, chain, null, height, read_at from cold_readings
    union all (
      select distinct on (network) network, network, chain, null, comparable_to - 1,
        case when comparable_to is not null then $1::timestamptz end
      from lanes left join deposit_cursors on watcher = '${scanCursorOf('')}' || network
      order by network, retired, id desc
    )
  ) as now (holder, name, chain, backend, height, read_at)
  left join lateral (select * from holders where holder = now.holder order by at desc limit 1) as last on true
  where (now.name, now.chain, now.backend) is distinct from (last.name, last.chain, last.backend)
    or now.read_at is distinct from last.read_at
      and ($2 or last.read_at is null or last.at < $1::timestamptz - ${BLOCK_EVERY})`;

export interface Holder {
  name: string;
  chain: string;
  backend: string | null;
  height: number | null;
  readAt: number | null;
}

/** Each as it was last noted by then. A lane that was not is as first noted, with no block. */
export async function holdersAt(
  session: Session,
  totals: readonly Total[],
  at: number,
): Promise<Map<string, Holder>> {
  const rows = await session.query<{ id: string; holder: Holder }>(
    `select id, json_build_object(
       'name', name, 'chain', chain, 'backend', backend,
       'height', case when at <= $2 then height end,
       'readAt', case when at <= $2 then round(extract(epoch from read_at) * 1000) end
     ) as holder
     from unnest($1::text[]) as id cross join lateral (
       (select * from holders where holder = id and at <= $2 order by at desc limit 1)
       union all
       (select * from holders where holder = id and backend is not null order by at limit 1)
       order by at desc limit 1
     ) as noted`,
    [[...new Set(totals.map(({ holder }) => holder))], timestamp(at)],
  );
  return new Map(rows.map(({ id, holder }) => [id, holder]));
}
