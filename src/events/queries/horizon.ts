import { setTimeout as sleep } from 'node:timers/promises';
import { LOCKS, type Session } from '../../db/database.ts';

// Events are ordered by their transaction's number, which it gets long before it commits. So readers
// stop short of the oldest transaction that is still running and may yet record one.

const OFFSET = `(select value::bigint from settings where key = 'commit_offset')`;

export const THIS_COMMIT = `(select pg_current_xact_id()::text::bigint + ${OFFSET})`;

const NEXT_COMMIT = `(pg_snapshot_xmax(pg_current_snapshot())::text::bigint + ${OFFSET})`;

/** Version 1 does not mark its transactions, so they are known by the tables that they write. */
const FIRST_TABLES = `{address_book, attempts, balances, books, commands, deliveries, deposit_addresses,
  deposit_cursors, deposits, events, freezes, incoming, lanes, movements, notifications, postings,
  receivers, recoveries, refunds, sagas, screenings, settings, shortages, slots, tallies,
  travel_rules, unexplained, usages, users, withdrawals, workers}`;

const OUR_TRANSACTIONS = `
  select unnest(array_agg(transactionid) filter (where locktype = 'transactionid' and mode = 'ExclusiveLock'))
  from pg_locks group by virtualtransaction having bool_or(
    database = (select oid from pg_database where datname = current_database()) and (
      (locktype = 'advisory' and classid = 0 and objid = ${LOCKS.ownTransaction})
      or (mode in ('RowShareLock', 'RowExclusiveLock')
        and relation = any(array(select to_regclass(unnest('${FIRST_TABLES}'::text[]))::oid)))
    )
  )`;

/**
 * Every commit of Sluice's below this has ended, so no event can still appear before it. One that
 * has ended since the snapshot no longer shows its locks, so its status is read after them.
 */
export const COMMIT_HORIZON = `(
  select coalesce(min(running::text::bigint) + ${OFFSET}, ${NEXT_COMMIT})
  from pg_snapshot_xip(pg_current_snapshot()) as running
  where case when running::xid = any(array(${OUR_TRANSACTIONS})) then true
    else pg_xact_status(running) is distinct from 'in progress' end
)`;

const PAUSE_MS = 20;

/** The position after every event that can be read now. */
export async function endOfEvents(session: Session): Promise<number[]> {
  const [row] = await session.query<{ horizon: string }>(`select ${COMMIT_HORIZON} as horizon`);
  return [Number(row?.horizon), 0, 0];
}

/**
 * As `endOfEvents`, after a moment for older commits to end, so that callers see their own writes.
 * It is `whole` unless an event that was committed before this call lies beyond it.
 */
export async function awaitEndOfEvents(
  session: Session,
  waitMs = 1000,
): Promise<{ end: number[]; whole: boolean }> {
  const [row] = await session.query<{ newest: string | null }>(
    'select max(commit) as newest from events',
  );
  for (let waitedMs = 0; ; waitedMs += PAUSE_MS) {
    const end = await endOfEvents(session);
    const whole = Number(end[0]) > Number(row?.newest ?? 0);
    if (whole || waitedMs >= waitMs) return { end, whole };
    await sleep(PAUSE_MS);
  }
}
