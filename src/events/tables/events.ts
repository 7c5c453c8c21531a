import { sql } from 'drizzle-orm';
import { bigint, index, integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { JsonObject } from '../../core/json.ts';
import { document, instant } from '../../db/columns.ts';

export const events = pgTable(
  'events',
  {
    /** The writing transaction's number. Readers stop short of the oldest that is still running. */
    commit: bigint({ mode: 'number' }).notNull(),
    id: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    at: instant().notNull(),
    type: text().notNull(),
    actor: text(),
    note: text(),
    withdrawalId: uuid(),
    /** The statuses that a withdrawal passed in this commit, between spaces. Each is one event. */
    statuses: text(),
    /** Its version after the last of them. */
    version: integer(),
    data: document<JsonObject>(),
  },
  (row) => [
    primaryKey({ columns: [row.commit, row.id] }),
    index('events_by_withdrawal').on(row.withdrawalId).where(sql`withdrawal_id is not null`),
    index('events_by_type')
      .on(row.type, row.commit, row.id)
      .where(sql`type <> 'withdrawal.updated'`),
  ],
);
