import type { Runtime } from '../core/runtime.ts';
import { type Database, timestamp } from '../db/database.ts';
import { HISTORY_ARCHIVED, recordEvents } from '../events/queries/events.ts';
import { type ArchiveFile, writeVerified } from './files.ts';
import { type History, type OldRow, oldAttempts, oldEvents } from './queries.ts';

/** A file is closed once it has this many rows. */
const ROWS_PER_FILE = 5000;

interface ArchiveOrder {
  before: number;
  folder: string;
  /** The names of the webhook receivers. */
  receivers: readonly string[];
}

export type Archived = ArchiveFile & { kind: History['kind']; records: number };

/**
 * Moves old history to files. Rows are removed only after their file is verified, so a run that is
 * killed in between leaves them in both places, and the next run writes them again.
 */
export async function* archiveHistory(
  { database, clock }: { database: Database } & Pick<Runtime, 'clock'>,
  { before, folder, receivers }: ArchiveOrder,
): AsyncGenerator<Archived> {
  for (const { kind, read, remove } of [oldEvents(receivers), oldAttempts]) {
    for await (const rows of inFiles(read(database, before))) {
      const records = rows.flatMap((row) => row.records);
      const prefix = `${kind}-before-${timestamp(before).slice(0, 10)}`;
      const archived = {
        kind,
        records: records.length,
        ...(await writeVerified(folder, prefix, records)),
      };
      await database.transaction(async (tx) => {
        await remove(
          tx,
          rows.map(({ key }) => key),
        );
        const data = { ...archived, before: timestamp(before) };
        await recordEvents(tx, [{ type: HISTORY_ARCHIVED, data }], clock.now());
      });
      yield archived;
    }
  }
}

async function* inFiles(pages: AsyncIterable<OldRow[]>): AsyncGenerator<OldRow[]> {
  const rows: OldRow[] = [];
  for await (const page of pages) {
    rows.push(...page);
    if (rows.length >= ROWS_PER_FILE) yield rows.splice(0);
  }
  if (rows.length > 0) yield rows;
}
