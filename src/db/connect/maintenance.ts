import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { Logger } from '../../core/runtime.ts';
import { codeOf } from './pool.ts';

// PGlite has no autovacuum and no checkpointer. This does their work through the pool, so each
// statement takes its turn between transactions.

const INTERVAL_MS = 1000;
/** A round is followed by a rest this many times as long, which caps its share of the time. */
const REST_FACTOR = 10;

// Autovacuum's rules, with a lower share of dead rows because a queue's dead rows are read first,
// and higher floors because requests wait meanwhile.
const DUE_TABLES = `
  select name, needs_vacuum, needs_analyze from (
    select oid::regclass::text as name,
      pg_stat_get_dead_tuples(oid) > 10000 + 0.05 * reltuples
        or pg_stat_get_ins_since_vacuum(oid) > 20000 + 0.5 * reltuples
        or age(relfrozenxid) > 200000000 or mxid_age(relminmxid) > 200000000 as needs_vacuum,
      relkind <> 't' and relname <> 'pg_statistic'
        and pg_stat_get_mod_since_analyze(oid) > 10000 + 0.5 * reltuples as needs_analyze
    from pg_class where relkind in ('r', 'm', 't') and relpersistence <> 't'
  ) tables where needs_vacuum or needs_analyze`;

// Bounds both the WAL on disk and the time that recovery takes.
const CHECKPOINT_DUE = `
  select written > 64 * 1024 * 1024
    or (written > 16 * 1024 and checkpoint_time < now() - interval '5 minutes') as due
  from pg_control_checkpoint(), pg_wal_lsn_diff(pg_current_wal_insert_lsn(), redo_lsn) written`;

type DueTable = { name: string; needs_vacuum: boolean; needs_analyze: boolean };

/** One round. Resolves with the milliseconds for which it held the database. */
async function maintain(pool: pg.Pool): Promise<number> {
  const tables = await pool.query<DueTable>({ name: 'maintenance_tables', text: DUE_TABLES });
  const statements = tables.rows.map(({ name, needs_vacuum, needs_analyze }) =>
    needs_vacuum ? `vacuum (analyze ${needs_analyze}, truncate false) ${name}` : `analyze ${name}`,
  );
  const wal = await pool.query<{ due: boolean }>({ name: 'maintenance_wal', text: CHECKPOINT_DUE });
  if (wal.rows[0]?.due) statements.push('checkpoint');

  let busyMs = 0;
  for (const statement of statements) {
    const client = await pool.connect();
    const started = performance.now();
    await client.query(statement).finally(() => client.release());
    busyMs += performance.now() - started;
  }
  return busyMs;
}

/** Returns the function that stops it. */
export function startMaintenance(pool: pg.Pool, log: Logger): () => Promise<void> {
  const stop = new AbortController();
  const rest = (ms: number): Promise<boolean> =>
    sleep(ms, true, { signal: stop.signal, ref: false }).catch(() => false);

  const running = (async () => {
    let busyMs = 0;
    while (await rest(Math.min(60_000, Math.max(INTERVAL_MS, busyMs * REST_FACTOR)))) {
      busyMs = await maintain(pool).catch((error: unknown) => {
        log.warn({ code: codeOf(error) }, 'Database maintenance failed');
        return INTERVAL_MS;
      });
    }
  })();

  return () => {
    stop.abort();
    return running;
  };
}
