import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  check,
  index,
  integer,
  pgTable,
  primaryKey,
  smallint,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Reason } from '../core/errors.ts';
import type { Json } from '../core/json.ts';
import type { Destination } from '../core/payment.ts';
import type { Screened } from '../core/screening.ts';
import { document, instant, money } from '../db/columns.ts';
import type { Finding } from '../payments/rules/reconciliation.ts';
import type { Deposit, DepositStatus, RefundStatus } from './rules/deposit.ts';
import type { WatcherIdentity } from './rules/watcher.ts';

const blockHeight = () => bigint({ mode: 'number' });

export const deposits = pgTable(
  'deposits',
  {
    /** Derived from the transfer, so this key is what makes several sightings one deposit. */
    id: uuid().primaryKey(),
    seq: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    groupId: uuid().notNull(),
    chain: text().notNull(),
    network: text().notNull(),
    txHash: text().notNull(),
    index: integer('position'),
    height: blockHeight(),
    sinceHeight: blockHeight(),
    from: text('source'),
    to: text('recipient').notNull(),
    memo: text(),
    asset: text().notNull(),
    contract: text(),
    decimals: smallint().notNull(),
    amount: money().notNull(),
    userId: text(),
    seenBy: document<string[]>().notNull(),
    status: text().$type<DepositStatus>().notNull(),
    reason: document<Reason>(),
    screening: document<Screened>(),
    approvals: document<Deposit['approvals']>().notNull().default([]),
    reportedBy: text(),
    aboveThreshold: boolean().notNull().default(false),
    releasedBy: text(),
    version: integer().notNull(),
    createdAt: instant().notNull(),
    updatedAt: instant().notNull(),
  },
  (row) => [
    check('deposits_positive', sql`amount > 0`),
    uniqueIndex('deposits_in_order').on(row.seq),
    index('deposits_newest').on(row.createdAt, row.seq),
    index('deposits_by_group').on(row.groupId),
    index('deposits_by_user').on(row.userId, row.seq),
    index('deposits_by_status').on(row.status, row.seq),
    index('deposits_by_tx').on(row.txHash),
    index('deposits_by_recipient').on(row.to, row.height),
    index('deposits_below_minimum').on(row.to, row.userId).where(sql`status = 'BELOW_MINIMUM'`),
    index('deposits_confirming').on(row.network, row.height).where(sql`status = 'CONFIRMING'`),
  ],
);

export const refunds = pgTable(
  'refunds',
  {
    id: uuid().primaryKey(),
    requestId: text().notNull(),
    depositId: uuid().notNull(),
    ordinal: integer().notNull(),
    destination: document<Destination>().notNull(),
    recipient: text().notNull(),
    withdrawalId: uuid().notNull(),
    status: text().$type<RefundStatus>().notNull(),
    reason: document<Reason>(),
    screening: document<Screened>(),
    /** Its saga has been told that the withdrawal has ended. */
    signalled: boolean().notNull().default(false),
    orderedBy: text().notNull(),
    createdAt: instant().notNull(),
  },
  (row) => [
    uniqueIndex('refunds_in_order').on(row.depositId, row.ordinal),
    index('refunds_sent').on(row.withdrawalId).where(sql`status = 'SENT' and not signalled`),
    // Another refund of a deposit can exist only once this one has failed.
    uniqueIndex('refunds_one_at_a_time').on(row.depositId).where(sql`status <> 'FAILED'`),
  ],
);

export const depositAddresses = pgTable(
  'deposit_addresses',
  {
    /** Derived from the network, the address and the memo. */
    id: uuid().primaryKey(),
    seq: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    chain: text().notNull(),
    network: text().notNull(),
    address: text().notNull(),
    memo: text(),
    userId: text().notNull(),
    /** Where Sluice made it: the backend that can collect from it, or the wallet that has its memo. */
    issuer: text(),
    salt: text(),
    createdBy: text().notNull(),
    createdAt: instant().notNull(),
  },
  (row) => [
    uniqueIndex('deposit_addresses_in_order').on(row.seq),
    index('deposit_addresses_by_address').on(row.network, row.address),
    index('deposit_addresses_by_user').on(row.userId),
    index('deposit_addresses_by_issuer')
      .on(row.network, row.issuer, row.seq)
      .where(sql`issuer is not null`),
  ],
);

/** One asset at one deposit address, by the books. Together they are the account `uncollected`. */
export const holdings = pgTable(
  'holdings',
  {
    seq: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    network: text().notNull(),
    address: text().notNull(),
    /** Empty for the coin. */
    contract: text().notNull(),
    asset: text().notNull(),
    amount: money().notNull(),
    /** The part that may be collected. Null after any change, until it is worked out again. */
    clean: money(),
    /** Deposits that are not credited, and that an approver has had collected all the same. */
    waived: uuid().array().notNull().default([]),
    /** What the chain last showed beyond the books. */
    surplus: money().notNull().default(sql`0`),
    /** Stays until an operator accepts it. */
    finding: document<Finding>(),
    /** Its collection, until `amount` has been brought up to date with how that ended. */
    collectionId: uuid(),
    collectedHeight: blockHeight(),
    /** How many collections have failed in a row, or why none can be made, and when to try again. */
    failures: integer().notNull().default(0),
    obstacle: document<Reason>(),
    retryAt: instant(),
    activeAt: instant().notNull(),
  },
  (row) => [
    primaryKey({ columns: [row.network, row.address, row.contract] }),
    uniqueIndex('holdings_in_order').on(row.seq),
    index('holdings_changed').on(row.network).where(sql`clean is null`),
    index('holdings_clean').on(row.network, row.contract, row.clean).where(sql`clean > 0`),
    index('holdings_collecting').on(row.network).where(sql`collection_id is not null`),
    index('holdings_with_finding').on(row.network).where(sql`finding is not null`),
    index('holdings_active').on(row.network, row.contract, row.activeAt),
  ],
);

/** How far each watcher has read. */
export const depositCursors = pgTable('deposit_cursors', {
  watcher: text().primaryKey(),
  position: document<Json>(),
  revision: integer().notNull(),
  /**
   * A scan's latest unbroken run of blocks whose deposits and spends were stored with their heights.
   * Format version 1 stores neither, and may move the cursor during an upgrade.
   */
  comparableFrom: blockHeight(),
  comparableTo: blockHeight(),
});

export const depositWatchers = pgTable('deposit_watchers', {
  id: text().primaryKey(),
  chain: text().notNull(),
  kind: text().$type<WatcherIdentity['kind']>().notNull(),
  provider: text(),
  dueAt: instant().notNull(),
  problem: document<Reason>(),
  /** A scan's last block, and how many final ones lie beyond it. */
  height: blockHeight(),
  lagBlocks: blockHeight(),
});

/** Each asset at each deposit address, as the chain has it. */
export const depositBalances = pgTable(
  'deposit_balances',
  {
    network: text().notNull(),
    address: text().notNull(),
    /** Empty for the coin. */
    contract: text().notNull().default(''),
    /** The balance that was last compared with the books, and the height where comparing began. */
    balance: money(),
    height: blockHeight(),
    firstHeight: blockHeight(),
    /** A later balance, which waits until its block has been scanned. */
    reading: money(),
    readingHeight: blockHeight(),
    readingHash: text(),
    /** Where it could not be pinned to that block: the last height that it may be from. */
    readingThrough: blockHeight(),
    /** Null puts it first in line. */
    readAt: instant(),
  },
  (row) => [
    primaryKey({ columns: [row.network, row.address, row.contract] }),
    index('deposit_balances_to_read')
      .on(row.network, row.contract, row.readAt.nullsFirst())
      .where(sql`reading_height is null`),
    index('deposit_balances_to_compare')
      .on(row.network, row.readingHeight)
      .where(sql`reading_height is not null`),
  ],
);

/** What left deposit addresses, less the gas that the house sent them, kept until a comparison has counted it. */
export const depositSpends = pgTable(
  'deposit_spends',
  {
    network: text().notNull(),
    address: text().notNull(),
    contract: text().notNull().default(''),
    txHash: text().notNull(),
    /** Empty for a fee, and where it is not known. */
    recipient: text().notNull().default(''),
    height: blockHeight().notNull(),
    amount: money().notNull(),
    /** It has been taken from its holding. */
    booked: boolean().notNull().default(false),
  },
  (row) => [
    primaryKey({
      name: 'deposit_spends_once',
      columns: [row.network, row.address, row.contract, row.txHash, row.recipient],
    }),
    index('deposit_spends_to_book').on(row.network, row.height).where(sql`not booked`),
  ],
);

/** What providers say has arrived, kept until the chain has been asked about it. */
export const incoming = pgTable(
  'incoming',
  {
    id: uuid().primaryKey(),
    provider: text().notNull(),
    chain: text().notNull(),
    txHash: text().notNull(),
    index: integer('position'),
    from: text('source'),
    to: text('recipient').notNull(),
    memo: text(),
    contract: text(),
    units: money().notNull(),
    flagged: boolean().notNull().default(false),
    tries: integer().notNull().default(0),
    /** Null once it is settled. The row stays, so that a listing's repeats cost nothing. */
    dueAt: instant(),
  },
  (row) => [index('incoming_due').on(row.chain, row.dueAt).where(sql`due_at is not null`)],
);

/** The outbox to the workflow engine, and each saga's progress for the API. */
export const sagas = pgTable(
  'sagas',
  {
    /** A screening has its deposit's id, and a refund its own. */
    id: uuid().primaryKey(),
    kind: text().$type<'screening' | 'refund'>().notNull(),
    depositId: uuid().notNull(),
    /** The engine that it was handed to. */
    engine: text(),
    /** When the engine is next told to run it, which does nothing if it is running. */
    dispatchAt: instant().notNull(),
    /** Rises whenever a dispatch is asked for, so that finishing an earlier one does not clear it. */
    revision: integer().notNull().default(0),
    /** The next dispatch also sends a signal. */
    wake: boolean().notNull().default(false),
    /** For an engine that cannot begin a fresh history under the same id. */
    run: integer().notNull().default(1),
    resumeAt: text(),
    step: text(),
    attempts: integer().notNull().default(0),
    lastError: document<Reason>(),
    updatedAt: instant().notNull(),
    endedAt: instant(),
  },
  (row) => [index('sagas_open').on(row.dispatchAt).where(sql`ended_at is null`)],
);
