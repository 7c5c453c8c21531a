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
import type { Reason } from '../../core/errors.ts';
import type { Source } from '../../core/payment.ts';
import type { Outcome, Status } from '../../core/status.ts';
import { document, instant, money } from '../../db/columns.ts';
import type { Account } from '../../ledger/rules/postings.ts';
import type { Proof, Queue, Review, WithdrawalKind } from '../rules/withdrawal.ts';

/** The transaction that paid a withdrawal. */
export const PAID_IN = `(coalesce(proof #>> '{transfer,txHash}', tx_hash) collate "C")`;

/**
 * Which of its transfers: by place, or by amount where the chain cannot be read. Null, and so equal
 * to no other, where the proof names no transfer.
 */
const PAID_BY = `(case when proof ? 'transfer' then coalesce(proof #>> '{transfer,index}', '=' || amount::text) end)`;

/** As its index has it. Comparing bytes costs each payment less than a locale's order would. */
export const RECIPIENT = `(recipient collate "C")`;

// No index covers `status`, so the steps between storing and settling touch no index at all.
export const withdrawals = pgTable(
  'withdrawals',
  {
    /** Derived from the request's id, so this key is what makes a request unique. */
    id: uuid().primaryKey(),
    seq: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    kind: text().$type<WithdrawalKind>().notNull(),
    requestId: text().notNull(),
    userId: text().notNull(),
    chain: text().notNull(),
    network: text().notNull(),
    asset: text().notNull(),
    contract: text(),
    decimals: smallint().notNull(),
    amount: money().notNull(),
    fee: money().notNull(),
    address: text().notNull(),
    memo: text(),
    recipient: text().notNull(),
    fundedBy: text().$type<Account>(),
    sourceLaneId: integer(),
    source: document<Source>(),
    alone: boolean(),
    metadata: document<Record<string, string>>(),
    createdBy: text().notNull(),
    createdAt: instant().notNull(),

    status: text().$type<Status>().notNull(),
    outcome: text().$type<Outcome>().notNull(),
    queue: text().$type<Queue>(),
    reason: document<Reason>(),
    review: document<Review>(),
    laneId: integer(),
    /** One column, so a withdrawal is in one slot. A trigger lets it leave only with proof. */
    slotId: uuid(),
    pastSlotIds: document<string[]>(),
    walletFaults: integer(),
    proof: document<Proof>(),
    txHash: text(),
    networkFee: money(),
    debited: money(),
    delivered: money(),
    dueAt: instant().notNull(),
    ruledOut: document<string[]>(),
    version: integer().notNull(),
    updatedAt: instant().notNull(),
  },
  (row) => [
    check('withdrawals_amounts', sql`amount > 0 and fee >= 0`),
    index('withdrawals_newest').on(row.createdAt, row.seq),
    index('withdrawals_by_user').on(row.userId, row.createdAt, row.seq),
    index('withdrawals_by_recipient').on(sql.raw(RECIPIENT), row.createdAt, row.seq),
    index('withdrawals_by_lane')
      .on(row.laneId, row.createdAt, row.seq)
      .where(sql`lane_id is not null`),
    index('withdrawals_not_paid')
      .on(row.outcome, row.createdAt, row.seq)
      .where(sql`outcome <> 'paid'`),
    uniqueIndex('withdrawals_one_per_transfer')
      .on(sql.raw(PAID_IN), row.network, row.recipient, row.asset, sql.raw(PAID_BY))
      .where(sql`outcome = 'paid'`),
    index('withdrawals_ready').on(row.chain, row.dueAt, row.seq).where(sql`queue = 'ready'`),
    index('withdrawals_unfunded').on(row.chain, row.asset, row.seq).where(sql`queue = 'funds'`),
    index('withdrawals_unfunded_size')
      .on(row.chain, row.asset, row.amount)
      .where(sql`queue = 'funds'`),
    index('withdrawals_tied').on(row.sourceLaneId).where(sql`queue = 'tied'`),
    index('withdrawals_screening').on(row.chain, row.dueAt).where(sql`queue = 'screening'`),
    index('withdrawals_frozen').on(row.chain).where(sql`queue = 'frozen'`),
  ],
);
