import type { History, HistoryQuery, Outgoing } from '../core/sender.ts';
import { RecordIndex } from './attempts.ts';
import type { ProviderClient } from './client.ts';
import { inFlight, type ProviderRecord } from './record.ts';

/** A listing may show a record late, so each pass reaches back this far into the one before. */
const OVERLAP_MS = 120_000;
const PAGES_PER_CALL = 4;
const LOOK_UPS_PER_CALL = 16;

type RecordIds = { id: string; key: string | null };

type Cursor = {
  since: number;
  page: string | null;
  /** The newest creation time seen, by the provider's clock. */
  newest: number;
  /** When each record in the overlap that was already reported was created, by its id. */
  reported: Record<string, number>;
  /** Reported before they showed their hash and payment, and looked up in turn until they do. */
  incomplete?: RecordIds[];
};

/** What left the wallet, or may yet, that is neither a stored attempt nor a replacement of one. */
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
  const { records, page } = await listFrom(client, cursor);
  const waiting = cursor.incomplete ?? [];
  const { completed, incomplete } = await lookUpAgain(client, waiting);

  const index = new RecordIndex([...records, ...context.remembered]);
  const fresh = records.filter(
    ({ stage, sweep, id }) => stage !== 'stopped' && !sweep && !Object.hasOwn(cursor.reported, id),
  );
  const byId = new Map([...fresh, ...completed].map((record) => [record.id, record]));
  const candidates = [...byId.values()].map((record) => ({
    record,
    names: lineageOf(record, index),
  }));
  const names = [...new Set(candidates.flatMap((candidate) => candidate.names))];
  const known = names.length > 0 ? await query.known(names) : new Set<string>();
  const unknown = candidates
    .filter((candidate) => !candidate.names.some((name) => known.has(name)))
    .map(({ record }) => record);
  incomplete.push(...unknown.filter(isIncomplete).map(({ id, key }) => ({ id, key })));

  const newest = records.reduce((time, { createdAt }) => Math.max(time, createdAt), cursor.newest);
  const since = page === null ? Math.max(cursor.since, newest - OVERLAP_MS) : cursor.since;
  const reported = Object.fromEntries(
    [
      ...Object.entries(cursor.reported),
      ...unknown.map(({ id, createdAt }) => [id, createdAt] as const),
    ].filter(([, createdAt]) => createdAt >= since),
  );
  const outgoing = unknown.map(outgoingOf);
  const standing = new Set([...outgoing, ...incomplete].map(({ id }) => id));
  return {
    unknown: outgoing,
    retracted: waiting.map(({ id }) => id).filter((id) => !standing.has(id)),
    cursor: { since, page, newest, reported, incomplete } satisfies Cursor,
    more: page !== null,
  };
}

async function listFrom(
  client: ProviderClient,
  { since, page }: Cursor,
): Promise<{ records: ProviderRecord[]; page: string | null }> {
  const unlisted = (await client.unlisted?.()) ?? [];
  const records: ProviderRecord[] = [];
  for (let pages = 0; pages < PAGES_PER_CALL; pages += 1) {
    const listed = await client.list(since, page);
    records.push(...listed.records);
    page = listed.next;
    if (page === null) break;
  }
  const superseded = new Set(records.map(({ formerId }) => formerId));
  records.push(
    ...unlisted.filter(({ id, createdAt }) => createdAt >= since && !superseded.has(id)),
  );
  return { records, page };
}

/** One that was stopped is in neither list. */
async function lookUpAgain(
  client: ProviderClient,
  waiting: readonly RecordIds[],
): Promise<{ completed: ProviderRecord[]; incomplete: RecordIds[] }> {
  const completed: ProviderRecord[] = [];
  const incomplete = waiting.slice(LOOK_UPS_PER_CALL);
  for (const { id, key } of waiting.slice(0, LOOK_UPS_PER_CALL)) {
    const record = await client.find({ key: key ?? id, providerId: id });
    if (!record || isIncomplete(record)) incomplete.push({ id, key });
    else if (record.stage !== 'stopped') completed.push(record);
  }
  return { completed, incomplete };
}

function isIncomplete(record: ProviderRecord): boolean {
  return inFlight(record) && (record.txHash === null || record.transfer === null);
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

/** The lane notes each id once, so the hash is kept for the report that has the payment too. */
function outgoingOf(record: ProviderRecord): Outgoing {
  const { id, key: reference, txHash, nonce, transfer } = record;
  const transfers = transfer && transfer.units > 0n ? [{ ...transfer, reference }] : [];
  return {
    ...(txHash === null || isIncomplete(record)
      ? { id, inFlight: inFlight(record) }
      : { id: txHash }),
    nonce,
    transfers,
    ...(!transfer && reference !== null && { reference }),
  };
}
