import { bigint, index, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Standing } from '../../core/policy/user.ts';
import type { Progress } from '../../core/screening.ts';
import { document, instant, money } from './columns.ts';

export const users = pgTable('users', {
  id: text().primaryKey(),
  standing: text().$type<Standing>().notNull(),
  tier: text(),
});

export const addressBook = pgTable(
  'address_book',
  {
    /** Derived from the user and the canonical destination, so this key makes spellings one. */
    id: uuid().primaryKey(),
    seq: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    userId: text().notNull(),
    chain: text().notNull(),
    address: text().notNull(),
    memo: text(),
    label: text(),
    createdAt: instant().notNull(),
    confirmedAt: instant(),
  },
  (row) => [index('address_book_by_user').on(row.userId, row.seq)],
);

/** The lock on a daily limit, and a total that is never below what the withdrawals add up to. */
export const usages = pgTable(
  'usages',
  {
    asset: text().notNull(),
    userId: text().notNull(),
    total: money().notNull(),
    countedAt: instant().notNull(),
  },
  (row) => [primaryKey({ columns: [row.asset, row.userId] })],
);

/** What screeners said of a withdrawal. It stays after the decision, for approvers to look back. */
export const screenings = pgTable('screenings', {
  withdrawalId: uuid().primaryKey(),
  policyVersion: text().notNull(),
  progress: document<Progress>().notNull(),
});

export const travelRules = pgTable('travel_rules', {
  withdrawalId: uuid().primaryKey(),
  /** Encrypted before it reaches the store. */
  sealed: text().notNull(),
});
