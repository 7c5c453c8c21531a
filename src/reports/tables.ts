import { bigint, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { document, instant, money } from '../db/columns.ts';

/** Running totals of the event log, so that a metric never reads an event twice. */
export const tallies = pgTable('tallies', {
  name: text().primaryKey(),
  /** The last row of `events` that is counted. */
  position: document<number[]>().notNull(),
  /** Integers, by key. */
  totals: document<Record<string, string>>().notNull(),
});

/**
 * Each fixes what the books hold before its time. What commits later counts as no earlier than
 * that, whatever time it carries.
 */
export const closes = pgTable('closes', {
  at: instant().primaryKey(),
  /** No posting up to this id can still appear. */
  lastPosting: bigint({ mode: 'number' }).notNull(),
  /** Nor can an event up to this commit. */
  lastCommit: bigint({ mode: 'number' }).notNull(),
});

/** A run of postings with consecutive ids, which has been summed. The times are null if it is empty. */
export const journalPages = pgTable('journal_pages', {
  page: integer().primaryKey(),
  earliest: instant(),
  latest: instant(),
});

export const pageTotals = pgTable(
  'page_totals',
  {
    measure: text().notNull(),
    page: integer().notNull(),
    name: text().notNull(),
    holder: text().notNull(),
    asset: text().notNull(),
    amount: money().notNull(),
  },
  (row) => [primaryKey({ columns: [row.measure, row.page, row.name, row.holder, row.asset] })],
);

/** What each wallet, cold address and network was called at a close, and the block that its books had reached. */
export const holders = pgTable(
  'holders',
  {
    /** A lane's id, or an address as in postings. */
    holder: text().notNull(),
    at: instant().notNull(),
    name: text().notNull(),
    chain: text().notNull(),
    /** Null but for a lane. */
    backend: text(),
    height: bigint({ mode: 'number' }),
    readAt: instant(),
  },
  (row) => [primaryKey({ columns: [row.holder, row.at] })],
);
