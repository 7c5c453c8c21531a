import { sql } from 'drizzle-orm';
import { bigint, check, index, integer, pgTable, smallint, text, uuid } from 'drizzle-orm/pg-core';
import type { Reason } from '../../core/errors.ts';
import type { Account } from '../../core/ledger.ts';
import type { Outcome, Status } from '../../core/status.ts';
import type { Proof, Queue, Review, WithdrawalKind } from '../../core/withdrawal.ts';
import { document, instant, money } from './columns.ts';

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
    index('withdrawals_by_lane')
      .on(row.laneId, row.createdAt, row.seq)
      .where(sql`lane_id is not null`),
    index('withdrawals_not_paid')
      .on(row.outcome, row.createdAt, row.seq)
      .where(sql`outcome <> 'paid'`),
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
