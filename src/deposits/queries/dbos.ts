import type { Session } from '../../db/database.ts';
import type { StoredSaga } from './sagas.ts';

// DBOS keeps its tables in this database, so one join answers what its API could only by listing
// every workflow. They are only read here.

const LIMIT = 200;

export function workflowIdOf({ id, run }: Pick<StoredSaga, 'id' | 'run'>): string {
  return `${id}.${run}`;
}

async function workflowIds(session: Session, where: string, values: unknown[]): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `select workflow_uuid as id from dbos.workflow_status where ${where} limit ${LIMIT}`,
    values,
  );
  return rows.map(({ id }) => id);
}

/** Those whose process has lost its lease. With `alone`, no other process can be alive. */
export function orphanedWorkflows(
  session: Session,
  workerId: string,
  alone: boolean,
): Promise<string[]> {
  return workflowIds(
    session,
    `status = 'PENDING' and executor_id <> $1 and ($2 or not exists (
       select from workers where id = executor_id and lease_until > database_time()
     ))`,
    [workerId, alone],
  );
}

/** Those that have ended, in success or in error. */
export function endedWorkflows(session: Session): Promise<string[]> {
  return workflowIds(session, 'status = any($1)', [
    ['SUCCESS', 'ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'],
  ]);
}
