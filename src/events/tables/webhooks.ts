import { sql } from 'drizzle-orm';
import { bigint, index, integer, pgTable, text, unique } from 'drizzle-orm/pg-core';
import { document, instant } from '../../db/columns.ts';

export const receivers = pgTable('receivers', {
  name: text().primaryKey(),
  /** Each event before this place in the log was delivered, was not wanted, or is in `deliveries`. */
  position: document<number[]>().notNull(),
  /** The worker that sends to it, for as long as that worker's lease runs. */
  owner: text(),
  /** Since when it has taken nothing. */
  failingSince: instant(),
  lastError: text(),
});

/** Only events that a receiver did not take are here, so a healthy one costs no row. */
export const deliveries = pgTable(
  'deliveries',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    receiver: text().notNull(),
    eventId: text().notNull(),
    type: text().notNull(),
    body: text().notNull(),
    tries: integer().notNull(),
    firstTriedAt: instant().notNull(),
    lastTriedAt: instant().notNull(),
    lastError: text().notNull(),
    /** Null once Sluice has given up. */
    dueAt: instant(),
  },
  (row) => [
    unique('deliveries_event').on(row.receiver, row.eventId),
    index('deliveries_due').on(row.receiver, row.dueAt).where(sql`due_at is not null`),
  ],
);
