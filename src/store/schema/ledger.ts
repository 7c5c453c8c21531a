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
import type { Reason } from '../../core/errors.ts';
import type { Account, PostingKind } from '../../core/ledger.ts';
import type { Movement } from '../../core/movement.ts';
import { document, instant, money } from './columns.ts';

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
  },
  (row) => [
    check('postings_positive', sql`amount > 0`),
    // Settling and releasing share a key, so a hold ends once.
    uniqueIndex('postings_once').on(
      row.subject,
      sql`(case when kind in ('settle', 'release') then 'end' else kind end)`,
    ),
    index('postings_by_user').on(row.userId, row.id).where(sql`user_id is not null`),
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

export const movements = pgTable('movements', {
  id: uuid().primaryKey(),
  kind: text().$type<Movement['kind']>().notNull(),
  requestId: text().notNull(),
  userId: text().notNull(),
  asset: text().notNull(),
  amount: money().notNull(),
  refusal: document<Reason>(),
  createdBy: text().notNull(),
  createdAt: instant().notNull(),
});
