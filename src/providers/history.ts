import type { History, HistoryQuery, Outgoing } from '../core/sender.ts';
import type { ProviderClient } from './client.ts';
import { RecordIndex } from './links.ts';
import type { ProviderRecord } from './record.ts';

/** A listing may show a record late, so each pass reaches back this far into the one before. */
const OVERLAP_MS = 120_000;
const PAGES_PER_CALL = 4;

type Cursor = {
  since: number;
  page: string | null;
  /** The newest creation time seen, by the provider's clock. */
  newest: number;
  /** When each record in the overlap that was already reported was created, by its id. */
  reported: Record<string, number>;
};

/** What left the wallet that is neither a stored attempt nor a replacement of one. */
export async function readHistory(
  client: ProviderClient,
  query: HistoryQuery,
  context: { now: number; remembered: readonly ProviderRecord[] },
): Promise<History> {
  if (query.cursor === null) {
    const cursor: Cursor = { since: context.now, page: null, newest: context.now, reported: {} };
    return { unknown: [], cursor, more: false };
  }
  const cursor = query.cursor as Cursor;
  const unlisted = (await client.unlisted?.()) ?? [];
  const records: ProviderRecord[] = [];
  let { page } = cursor;
  for (let pages = 0; pages < PAGES_PER_CALL; pages += 1) {
    const listed = await client.list(cursor.since, page);
    records.push(...listed.records);
    page = listed.next;
    if (page === null) break;
  }

  const superseded = new Set(records.map(({ formerId }) => formerId));
  records.push(
    ...unlisted.filter(({ id, createdAt }) => createdAt >= cursor.since && !superseded.has(id)),
  );

  const index = new RecordIndex([...records, ...context.remembered]);
  const candidates = records
    .filter((record) => record.stage !== 'stopped' && !Object.hasOwn(cursor.reported, record.id))
    .map((record) => ({ record, names: lineageOf(record, index) }));
  const names = [...new Set(candidates.flatMap((candidate) => candidate.names))];
  const known = names.length > 0 ? await query.known(names) : new Set<string>();
  const unknown = candidates
    .filter((candidate) => !candidate.names.some((name) => known.has(name)))
    .map(({ record }) => record);

  const newest = records.reduce((time, { createdAt }) => Math.max(time, createdAt), cursor.newest);
  const since = page === null ? Math.max(cursor.since, newest - OVERLAP_MS) : cursor.since;
  const reported = [
    ...Object.entries(cursor.reported),
    ...unknown.map(({ id, createdAt }) => [id, createdAt] as const),
  ].filter(([, createdAt]) => createdAt >= since);
  return {
    unknown: unknown.map(outgoingOf),
    cursor: { since, page, newest, reported: Object.fromEntries(reported) } satisfies Cursor,
    more: page !== null,
  };
}

/** Every name of a record and of all that it replaces. */
function lineageOf(record: ProviderRecord, index: RecordIndex): string[] {
  const lineage = new Set([record]);
  for (const { replaces } of lineage) {
    for (const replaced of [...index.with('id', replaces), ...index.with('txHash', replaces)]) {
      lineage.add(replaced);
    }
  }
  return [...lineage]
    .flatMap(({ id, formerId, key, txHash, replaces }) => [id, formerId, key, txHash, replaces])
    .filter((name) => typeof name === 'string');
}

function outgoingOf({ id, key, txHash, nonce, transfer }: ProviderRecord): Outgoing {
  const transfers = transfer && transfer.units > 0n ? [{ ...transfer, reference: key }] : [];
  return { id: txHash ?? id, nonce, transfers };
}
