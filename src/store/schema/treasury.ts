import { integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { Obstacle } from '../../core/treasury.ts';

/** What is wrong with a wallet's funds now. Stored, so that each is announced once by any process. */
export const shortages = pgTable(
  'shortages',
  {
    laneId: integer().notNull(),
    asset: text().notNull(),
    kind: text().$type<'low' | Obstacle>().notNull(),
  },
  (row) => [primaryKey({ columns: [row.laneId, row.asset, row.kind] })],
);
