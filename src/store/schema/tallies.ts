import { pgTable, text } from 'drizzle-orm/pg-core';
import { document } from './columns.ts';

/** Running totals of the event log, so that a metric never reads an event twice. */
export const tallies = pgTable('tallies', {
  name: text().primaryKey(),
  /** The last row of `events` that is counted. */
  position: document<number[]>().notNull(),
  /** Integers, by key. */
  totals: document<Record<string, string>>().notNull(),
});
