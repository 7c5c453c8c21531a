import type { Json } from '../core/json.ts';
import { type Session, type Statement, timestamp } from './database.ts';

// A lease that ends far beyond this one dates from before the database's clock was set back. It is
// cut to size, or a dead process would keep its lanes until the clock caught up.
const RENEW: Statement = {
  name: 'renew-lease',
  text: `
    with cut as (
      update workers set lease_until = database_time() + $2 * interval '1 millisecond' + interval '10 seconds'
      where id = any(array(
        select id from workers
        where id <> $1 and lease_until > database_time() + $2 * interval '1 millisecond' + interval '1 minute'
        for no key update skip locked
      ))
    )
    insert into workers values ($1, database_time() + $2 * interval '1 millisecond', $3)
    on conflict (id) do update set
      lease_until = excluded.lease_until, configured = coalesce(excluded.configured, workers.configured)`,
};

/** `configured` is stored with it, and stays until another is given. */
export async function renewLease(
  session: Session,
  worker: string,
  leaseMs: number,
  configured?: Json,
): Promise<void> {
  await session.query(RENEW, [worker, leaseMs, configured ? JSON.stringify(configured) : null]);
}

/** Frees all of a worker's lanes at once. */
export async function endLease(session: Session, worker: string): Promise<void> {
  await session.query('delete from workers where id = $1', [worker]);
}

/** True for one caller in each period, whichever process it is in. */
export async function claimPeriodicRun(
  session: Session,
  task: string,
  periodMs: number,
  now: number,
): Promise<boolean> {
  const rows = await session.query(
    `insert into settings values ($1, $2) on conflict (key) do update set value = excluded.value
     where settings.value <= $3 returning key`,
    [`last_${task}`, timestamp(now), timestamp(now - periodMs)],
  );
  return rows.length > 0;
}
