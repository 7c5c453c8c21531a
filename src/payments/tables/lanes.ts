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
  unique,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Reason } from '../../core/errors.ts';
import type { Json, JsonObject } from '../../core/json.ts';
import type { AttemptKind } from '../../core/sender.ts';
import { document, instant, money } from '../../db/columns.ts';
import type { Condition, LaneState } from '../rules/lane.ts';

const count = () => bigint({ mode: 'number' });

export const lanes = pgTable(
  'lanes',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    network: text().notNull(),
    address: text().notNull(),
    label: text().notNull(),
    chain: text().notNull(),
    backend: text().notNull(),
    /** No longer in the config. */
    retired: boolean().notNull().default(false),
    /** An operator has accepted that it was retired with money in it. */
    removalAccepted: boolean().notNull().default(false),
    pausedByOperator: boolean().notNull().default(false),

    owner: text(),
    /** Rises with each change of owner, and every lane write must present it. */
    fence: count().notNull().default(0),
    /** The present owner has compared it with its chain, or found that it cannot. */
    checked: boolean().notNull().default(false),

    nextNonce: count(),
    condition: document<Condition>().notNull(),
    funds: document<LaneState['funds']>().notNull(),
    unreconciled: boolean().notNull().default(false),
    reconciledAt: instant(),
    shortfalls: document<LaneState['shortfalls']>(),
    abilities: document<LaneState['abilities']>(),
    problem: document<Reason>(),
    booksHeight: count(),
    memory: document<Json>(),
    historyCursor: document<Json>(),
  },
  (row) => [unique('lanes_address').on(row.network, row.address)],
);

export const slots = pgTable(
  'slots',
  {
    id: uuid().primaryKey(),
    laneId: integer().notNull(),
    nonce: count(),
    backend: text().notNull(),
    account: text(),
    withdrawalIds: uuid().array().notNull(),
    data: document<Json>(),
    storedAt: instant().notNull(),
    waitingSince: instant().notNull(),
    booked: document<Record<string, string>>(),
    height: count(),
    endedAt: instant(),
    proof: document<JsonObject>(),
    nonceUnused: boolean().notNull().default(false),
  },
  (row) => [
    check('slots_end_with_proof', sql`(ended_at is null) = (proof is null)`),
    uniqueIndex('slots_nonce')
      .on(row.laneId, row.nonce)
      .where(sql`nonce is not null and not nonce_unused`),
    index('slots_live').on(row.laneId).where(sql`ended_at is null`),
    index('slots_ended').on(row.laneId, row.height).where(sql`ended_at is not null`),
  ],
);

export const attempts = pgTable(
  'attempts',
  {
    slotId: uuid().notNull(),
    ordinal: smallint().notNull(),
    key: text().notNull().unique('attempts_key'),
    kind: text().$type<AttemptKind>().notNull(),
    txHash: text(),
    providerId: text(),
    replaces: text(),
    payload: text(),
    maxFee: money().notNull(),
    sends: integer().notNull(),
    fillsGap: boolean(),
    dropFor: uuid(),
    storedAt: instant().notNull(),
  },
  (row) => [
    primaryKey({ columns: [row.slotId, row.ordinal] }),
    index('attempts_by_hash').on(row.txHash).where(sql`tx_hash <> key`),
    index('attempts_by_provider_id').on(row.providerId).where(sql`provider_id is not null`),
  ],
);

/** How any process asks the holder of a lane to act, since only the holder may write to it. */
export const commands = pgTable('commands', {
  id: count().primaryKey().generatedAlwaysAsIdentity(),
  laneId: integer().notNull(),
  command: document<JsonObject>().notNull(),
  expiresAt: instant().notNull(),
  taken: boolean().notNull().default(false),
  answer: document<JsonObject>(),
});
