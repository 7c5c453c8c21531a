import { sql } from 'drizzle-orm';
import { boolean, index, integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Json } from '../../core/json.ts';
import { document, instant, money } from '../../db/columns.ts';

export const freezes = pgTable(
  'freezes',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    chain: text(),
    asset: text(),
    userId: text(),
    note: text().notNull(),
    createdBy: text().notNull(),
    createdAt: instant().notNull(),
    liftedBy: text(),
    liftedAt: instant(),
  },
  (row) => [index('freezes_standing').on(row.userId).where(sql`lifted_at is null`)],
);

/** A chain is in recovery while one of its lanes is here. Syncing a lane takes it out. */
export const recoveries = pgTable('recoveries', {
  laneId: integer().primaryKey(),
  chain: text().notNull(),
});

/** What left a wallet with no stored attempt: one row for each transfer, or one if it made none. */
export const unexplained = pgTable(
  'unexplained',
  {
    laneId: integer().notNull(),
    txId: text().notNull(),
    position: integer().notNull(),
    chain: text().notNull(),
    recipient: text(),
    asset: text(),
    amount: money(),
    /** The withdrawal that its reference names. */
    withdrawalId: uuid(),
    /** As `Outgoing.inFlight`. Null where the chain is the one to ask. */
    inFlight: boolean(),
    foundAt: instant().notNull(),
    /** An operator has synced the lane since. It still matches later requests. */
    accepted: boolean().notNull().default(false),
    /** The withdrawal that approvers found it to have paid. */
    claimedBy: uuid(),
  },
  (row) => [
    primaryKey({ columns: [row.laneId, row.txId, row.position] }),
    index('unexplained_by_recipient').on(row.recipient),
    index('unexplained_by_withdrawal').on(row.withdrawalId),
  ],
);

/** Providers' webhooks, each stored once. */
export const notifications = pgTable(
  'notifications',
  {
    provider: text().notNull(),
    id: text().notNull(),
    walletRef: text(),
    subject: document<Json>(),
    receivedAt: instant().notNull(),
    /** Whether it has been looked up for deposits. */
    taken: boolean().notNull().default(false),
  },
  (row) => [
    primaryKey({ columns: [row.provider, row.id] }),
    index('notifications_untaken').on(row.provider, row.receivedAt).where(sql`not taken`),
  ],
);
