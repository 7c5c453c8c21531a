import { bigint, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from '../db/columns.ts';
import type { TopUpObstacle } from './rules.ts';

/** What is wrong with a wallet's funds now. Stored, so that each is announced once by any process. */
export const shortages = pgTable(
  'shortages',
  {
    laneId: integer().notNull(),
    asset: text().notNull(),
    kind: text().$type<'low' | TopUpObstacle>().notNull(),
  },
  (row) => [primaryKey({ columns: [row.laneId, row.asset, row.kind] })],
);

/** When each cold address was last compared with its chain. */
export const coldReadings = pgTable('cold_readings', {
  /** As in its postings. */
  address: text().primaryKey(),
  chain: text().notNull(),
  height: bigint({ mode: 'number' }),
  readAt: instant().notNull(),
});
