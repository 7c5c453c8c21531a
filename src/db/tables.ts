import { pgTable, text } from 'drizzle-orm/pg-core';
import type { Json } from '../core/json.ts';
import { document, instant } from './columns.ts';

/** What is fixed at the first start, or belongs to the database as a whole. */
export const settings = pgTable('settings', {
  key: text().primaryKey(),
  value: text().notNull(),
});

/** A process that drives lanes. One lease covers all that it owns, so renewing is one write. */
export const workers = pgTable('workers', {
  id: text().primaryKey(),
  leaseUntil: instant().notNull(),
  /** The lanes that its config has. Null from a release that does not say. */
  configured: document<Json>(),
});
