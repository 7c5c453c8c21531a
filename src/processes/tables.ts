import { bigint, boolean, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { document, instant } from '../db/columns.ts';
import type { Report } from './rules/process.ts';

/** A process under one config. A row stays for a while after it ends, to show what ran side by side. */
export const processes = pgTable(
  'processes',
  {
    id: text().notNull(),
    digest: text().notNull(),
    role: text().$type<Report['role']>().notNull(),
    policyVersion: text(),
    loadedAt: instant().notNull(),
    seenAt: instant().notNull(),
    ended: boolean().notNull().default(false),
    /** The number of the latest request to reload that it has carried out. */
    answered: bigint({ mode: 'number' }).notNull(),
    /** Why its latest reload failed. */
    refusal: text(),
    endpoints: document<Report['endpoints']>().notNull().default([]),
  },
  (row) => [primaryKey({ columns: [row.id, row.digest] })],
);
