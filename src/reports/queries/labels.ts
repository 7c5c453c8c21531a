import { asc } from 'drizzle-orm';
import type { Session } from '../../db/database.ts';
import { formerLabels } from '../../ledger/tables.ts';

/** Gives what a lane was called at a time, or undefined if it has not been renamed since. */
export async function readFormerLabels(
  session: Session,
): Promise<(laneId: number | null, at: number) => string | undefined> {
  const all = await session.orm.select().from(formerLabels).orderBy(asc(formerLabels.until));
  return (laneId, at) => all.find((one) => one.laneId === laneId && at < one.until)?.label;
}
