import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  check,
  index,
  integer,
  pgTable,
  smallint,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Deposit, DepositStatus } from '../../core/deposit.ts';
import type { Reason } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import type { Destination } from '../../core/payment.ts';
import type { RefundStatus } from '../../core/refund.ts';
import type { Screened } from '../../core/screening.ts';
import { document, instant, money } from './columns.ts';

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
    releasedBy: text(),
    version: integer().notNull(),
    createdAt: instant().notNull(),
    updatedAt: instant().notNull(),
  },
  (row) => [
    check('deposits_positive', sql`amount > 0`),
    uniqueIndex('deposits_in_order').on(row.seq),
    index('deposits_by_group').on(row.groupId),
    index('deposits_by_user').on(row.userId, row.seq),
    index('deposits_by_status').on(row.status, row.seq),
    index('deposits_by_tx').on(row.txHash),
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
    createdBy: text().notNull(),
    createdAt: instant().notNull(),
  },
  (row) => [
    uniqueIndex('deposit_addresses_in_order').on(row.seq),
    index('deposit_addresses_by_address').on(row.network, row.address),
    index('deposit_addresses_by_user').on(row.userId),
  ],
);

/** How far each watcher has read. */
export const depositCursors = pgTable('deposit_cursors', {
  watcher: text().primaryKey(),
  position: document<Json>(),
  revision: integer().notNull(),
});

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
    tries: integer().notNull().default(0),
    /** Null once it is settled. The row stays, so that a listing's repeats cost nothing. */
    dueAt: instant(),
  },
  (row) => [index('incoming_due').on(row.chain, row.dueAt).where(sql`due_at is not null`)],
);

/** The outbox to the workflow engine, and each saga's progress, which no engine has to be asked for. */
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
    /** Rises whenever a dispatch is asked for, so that one in progress cannot swallow the next. */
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
