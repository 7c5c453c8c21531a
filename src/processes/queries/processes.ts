import { asc, sql } from 'drizzle-orm';
import type { Database, Session, Statement } from '../../db/database.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { Process, Report } from '../rules/process.ts';
import { processes } from '../tables.ts';

const RUNNING = `not ended and seen_at > database_time() - interval '10 seconds'`;

const LATEST_REQUEST = `select coalesce(max(value::bigint), 0) as request from settings where key = 'reload_request'`;

const REPORT: Statement = {
  name: 'report-process',
  text: `
    with superseded as (
      update processes set ended = true, seen_at = database_time() where id = $1 and digest <> $2 and not ended
    ), reported as (
      insert into processes (id, digest, role, policy_version, answered, refusal, endpoints, loaded_at, seen_at)
      values ($1, $2, $3, $4, $5, $6, $7, database_time(), database_time())
      on conflict (id, digest) do update set
        answered = excluded.answered, refusal = excluded.refusal, seen_at = excluded.seen_at, ended = false,
        endpoints = excluded.endpoints,
        loaded_at = case when processes.ended then excluded.loaded_at else processes.loaded_at end
    ) ${LATEST_REQUEST}`,
};

/** Says that a process is running. Returns the number of the latest request to reload. */
export async function reportProcess(session: Session, report: Report): Promise<number> {
  const { id, digest, role, policyVersion, answered, refusal, endpoints } = report;
  const values = [id, digest, role, policyVersion, answered, refusal, JSON.stringify(endpoints)];
  return Number((await session.query<{ request: string }>(REPORT, values))[0]?.request);
}

export async function latestReloadRequest(session: Session): Promise<number> {
  return Number((await session.query<{ request: string }>(LATEST_REQUEST))[0]?.request);
}

/** On an embedded database every other process is dead, or this one could not have it open. */
export async function forgetOldProcesses(database: Database): Promise<void> {
  await database.query(
    `delete from processes where $1 or seen_at < database_time() - interval '1 day'`,
    [database.exclusive],
  );
}

export async function endProcess(session: Session, id: string): Promise<void> {
  await session.query(
    'update processes set ended = true, seen_at = database_time() where id = $1 and not ended',
    [id],
  );
}

export function listProcesses(session: Session): Promise<Process[]> {
  return session.orm.select().from(processes).where(sql.raw(RUNNING)).orderBy(asc(processes.id));
}

/** Whether this config was running a moment ago, beside a different one that still is. */
export async function isRejoining(session: Session, digest: string): Promise<boolean> {
  const rows = await session.query(
    `select from processes as same where digest = $1 and seen_at > database_time() - interval '5 minutes'
       and exists (
         select from processes where digest <> $1 and id <> same.id and loaded_at < same.seen_at and ${RUNNING}
       )`,
    [digest],
  );
  return rows.length > 0;
}

/** Returns the request's number. */
export function requestReload(database: Database, signoff: Signoff, now: number): Promise<number> {
  return database.transaction(async (tx) => {
    const [row] = await tx.query<{ value: string }>(
      `insert into settings values ('reload_request', '1')
       on conflict (key) do update set value = settings.value::bigint + 1 returning value`,
    );
    await recordEvents(tx, [{ type: 'config.reload_requested', ...signoff, data: {} }], now);
    return Number(row?.value);
  });
}
