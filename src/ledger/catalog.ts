import { z } from 'zod';
import type { Catalog } from '../http/catalog.ts';
import { amount } from '../http/fields.ts';

const text = z.string();
const movement = z.object({ id: text, requestId: text, userId: text, asset: text, amount }).extend({
  kind: z.enum(['credit', 'debit']).optional(),
  metadata: z.record(text, text).optional(),
});

export const ledgerCatalog = {
  events: {
    'credit.applied': {
      summary: "A user's balance was credited",
      data: movement,
    },
    'debit.applied': {
      summary: "A user's balance was debited",
      data: movement,
    },
    'movement.awaiting_approval': {
      summary: 'A credit or a debit needs approvers',
      data: movement,
    },
    'movement.approved': { summary: 'An approver approved a credit or a debit', data: movement },
    'movement.rejected': { summary: 'An approver rejected a credit or a debit', data: movement },
  },
  errors: {
    already_decided: 'It no longer waits for approvers',
    note_required: 'The policy requires a note on credits and debits',
    rejected_by_approver: 'An approver rejected it',
    insufficient_funds: "The user's available balance does not cover it",
  },
} satisfies Catalog;

declare module '../events/rules/event.ts' {
  interface Catalogs {
    ledger: typeof ledgerCatalog;
  }
}
