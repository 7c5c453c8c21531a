import { bigint, index, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { JsonObject } from '../../core/json.ts';
import { document, instant } from '../../db/columns.ts';
import type { ReviewDecision } from '../rules/decision.ts';

/** Apart from the event log, which every key and webhook reads. Append only. */
export const decisions = pgTable(
  'decisions',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
    at: instant().notNull(),
    ruling: text().$type<ReviewDecision['ruling']>().notNull(),
    subject: uuid().notNull(),
    terms: document<ReviewDecision['terms']>().notNull(),
    proposal: document<JsonObject>(),
    evidence: document<JsonObject>(),
    actor: text().notNull(),
    note: text(),
    confidentialNote: text(),
  },
  (row) => [index('decisions_by_subject').on(row.subject)],
);
