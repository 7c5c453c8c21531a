import { sql } from 'drizzle-orm';
import { bigint, boolean, index, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Approvals } from '../core/approval.ts';
import type { ScreeningProgress } from '../core/screening.ts';
import { document, instant, money } from '../db/columns.ts';
import type { Payout } from './rules/payout.ts';
import type { Standing } from './rules/user.ts';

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
export const screenings = pgTable(
  'screenings',
  {
    withdrawalId: uuid().primaryKey(),
    policyVersion: text().notNull(),
    progress: document<ScreeningProgress>().notNull(),
    /** Set while a screener has yet to hear whether it was paid. */
    reportDueAt: instant(),
  },
  (row) => [
    index('screenings_to_report').on(row.reportDueAt).where(sql`report_due_at is not null`),
  ],
);

export const travelRules = pgTable('travel_rules', {
  withdrawalId: uuid().primaryKey(),
  /** Encrypted before it reaches the database. */
  sealed: text().notNull(),
});

/** API keys that are refused, whatever the config says. */
export const revocations = pgTable('revocations', {
  sha256: text().primaryKey(),
  revokedBy: text().notNull(),
  revokedAt: instant().notNull(),
});

/** As `usages`, for what one key has credited or debited with no approver. */
export const movementUsages = pgTable(
  'movement_usages',
  {
    maker: text().notNull(),
    kind: text().notNull(),
    asset: text().notNull(),
    total: money().notNull(),
    countedAt: instant().notNull(),
  },
  (row) => [primaryKey({ columns: [row.maker, row.kind, row.asset] })],
);

export const payouts = pgTable(
  'payouts',
  {
    id: uuid().primaryKey(),
    seq: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    requestId: text().notNull(),
    note: text(),
    status: text().$type<Payout['status']>().notNull(),
    totals: document<Payout['totals']>(),
    review: document<Approvals>(),
    /** It has been decided, and some of its rows may not have moved on yet. */
    rowsDue: boolean().notNull().default(false),
    createdBy: text().notNull(),
    createdAt: instant().notNull(),
    submittedAt: instant(),
  },
  (row) => [
    index('payouts_by_status').on(row.status, row.seq),
    index('payouts_by_maker').on(row.createdBy, row.submittedAt),
    index('payouts_rows_due').on(row.seq).where(sql`rows_due`),
  ],
);

export const payoutRows = pgTable(
  'payout_rows',
  {
    withdrawalId: uuid().primaryKey(),
    seq: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    payoutId: uuid().notNull(),
  },
  (row) => [index('payout_rows_in_order').on(row.payoutId, row.seq)],
);
