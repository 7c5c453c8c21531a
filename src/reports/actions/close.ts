import { setTimeout as sleep } from 'node:timers/promises';
import { BackendError } from '../../core/errors.ts';
import type { Cutoff, Span } from '../../db/cutoff.ts';
import type { Database } from '../../db/database.ts';
import type { Period } from '../../db/page.ts';
import { awaitEndOfEvents } from '../../events/queries/horizon.ts';
import {
  type Close,
  closesAround,
  insertClose,
  lastClose,
  openWriters,
  readLedgerEnd,
} from '../queries/closes.ts';
import { narrowed, sumNextPage } from '../queries/totals.ts';

/** Longer than PostgreSQL lets a frozen process keep a transaction open. */
const WRITERS = { tries: 600, pauseMs: 20 };

const EVENTS_WAIT_MS = 5000;

/** A report sums no more pages than this itself. Only a first start finds more. */
const MAX_PAGES = 100;

/** Fixes what the books hold up to now. It waits for commits that are under way, and delays none. */
export async function closeBooks(
  database: Database,
  { everyBlock }: { everyBlock: boolean },
): Promise<Close> {
  const end = await readLedgerEnd(database);
  let writers = await openWriters(database);
  for (let tries = 1; writers.length > 0; tries++) {
    if (tries > WRITERS.tries)
      throw new BackendError('books_behind', 'A commit to the ledger has not ended');
    await sleep(WRITERS.pauseMs);
    const still = await openWriters(database);
    writers = writers.filter((writer) => still.includes(writer));
  }
  const events = await awaitEndOfEvents(database, EVENTS_WAIT_MS);
  if (!events.whole)
    throw new BackendError('books_behind', 'A commit that is still open hides the newest events');
  const [nextCommit = 0] = events.end;
  return insertClose(database, { ...end, lastCommit: nextCommit - 1 }, everyBlock);
}

/** A period whose contents can no longer change. Its times are no later than now. */
export interface ClosedPeriod {
  from: number | undefined;
  to: number;
  postings: Span & { end: Cutoff };
  events: Span;
  /** The newest that is closed. */
  lastPosting: number;
}

export async function closePeriod(database: Database, period: Period): Promise<ClosedPeriod> {
  let close = await lastClose(database);
  if (!close || period.to === undefined || period.to > close.at) {
    close = await closeBooks(database, { everyBlock: true });
  }
  const to = Math.min(period.to ?? close.at, close.at);
  const from = period.from === undefined ? undefined : Math.min(period.from, to);
  const [start, end] = [
    from === undefined ? undefined : await cutoffsAt(database, from),
    await cutoffsAt(database, to),
  ];
  return {
    from,
    to,
    postings: { start: start?.postings, end: end.postings },
    events: { start: start?.events, end: end.events },
    lastPosting: close.lastPosting,
  };
}

/** As `closePeriod`, for a report that needs totals. */
export async function sumPeriod(database: Database, period: Period): Promise<ClosedPeriod> {
  const closed = await closePeriod(database, period);
  for (let pages = 0; await sumNextPage(database, closed.lastPosting); pages++) {
    if (pages === MAX_PAGES)
      throw new BackendError(
        'books_behind',
        'Old postings are still being summed. Repeat it later',
      );
  }
  return closed;
}

/** The books must have been closed at that time or later. */
export async function cutoffsAt(
  database: Database,
  at: number,
): Promise<Record<'postings' | 'events', Cutoff>> {
  const { before, after } = await closesAround(database, at);
  // What came after a close counts as no earlier than it, and so is not before that very moment.
  const next = before?.at === at ? before : after;
  const by = (last: 'lastPosting' | 'lastCommit'): Cutoff => ({
    at,
    lower: before?.[last] ?? -1,
    upper: next?.[last] ?? -1,
  });
  return { postings: await narrowed(database, by('lastPosting')), events: by('lastCommit') };
}
