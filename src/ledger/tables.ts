import { sql } from 'drizzle-orm';
import {
  bigint,
  check,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Approvals } from '../core/approval.ts';
import type { Reason } from '../core/errors.ts';
import { document, instant, money } from '../db/columns.ts';
import type { Movement } from './rules/movement.ts';
import type { Account, PostingKind } from './rules/postings.ts';

export const postings = pgTable(
  'postings',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    at: instant().notNull(),
    kind: text().$type<PostingKind>().notNull(),
    subject: uuid(),
    debit: text().$type<Account>().notNull(),
    credit: text().$type<Account>().notNull(),
    asset: text().notNull(),
    amount: money().notNull(),
    userId: text(),
    laneId: integer(),
    address: text(),
  },
  (row) => [
    check('postings_positive', sql`amount > 0`),
    // Settling and releasing share a key, so a hold ends once.
    uniqueIndex('postings_once').on(
      row.subject,
      sql`(case when kind in ('settle', 'release') then 'end' else kind end)`,
    ),
    index('postings_by_user').on(row.userId, row.id).where(sql`user_id is not null`),
    index('postings_by_address').on(row.address).where(sql`address is not null`),
  ],
);

// A trigger on postings keeps these two. House accounts have no such row for commits to queue on.

export const balances = pgTable(
  'balances',
  {
    userId: text().notNull(),
    asset: text().notNull(),
    available: money().notNull(),
    held: money().notNull(),
  },
  (row) => [
    primaryKey({ columns: [row.userId, row.asset] }),
    check('balances_not_negative', sql`available >= 0 and held >= 0`),
  ],
);

export const books = pgTable(
  'books',
  { laneId: integer().notNull(), asset: text().notNull(), balance: money().notNull() },
  (row) => [primaryKey({ columns: [row.laneId, row.asset] })],
);

export const movements = pgTable(
  'movements',
  {
    id: uuid().primaryKey(),
    kind: text().$type<Movement['kind']>().notNull(),
    requestId: text().notNull(),
    userId: text().notNull(),
    asset: text().notNull(),
    amount: money().notNull(),
    refusal: document<Reason>(),
    createdBy: text().notNull(),
    createdAt: instant().notNull(),
    seq: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    note: text(),
    metadata: document<Record<string, string>>(),
    review: document<Approvals>(),
  },
  (row) => [
    index('movements_in_order').on(row.seq),
    index('movements_by_maker').on(row.createdBy, row.createdAt),
    index('movements_reviewed').on(row.seq).where(sql`review is not null`),
  ],
);

/** What a lane was called before each renaming, so that its past entries keep their names. A trigger keeps it. */
export const formerLabels = pgTable(
  'former_labels',
  {
    laneId: integer().notNull(),
    until: instant().notNull(),
    /** The newest posting at that time. */
    lastPosting: bigint({ mode: 'number' }).notNull(),
    label: text().notNull(),
  },
  (row) => [index('former_labels_by_lane').on(row.laneId, row.until)],
);
