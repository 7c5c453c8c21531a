import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { Movement } from '../../core/movement.ts';
import { balancesOf, type EntryFilter, listEntries } from '../../store/postings.ts';
import { amount, id, name, period, requestId, text, time, timeOf, userId } from '../fields.ts';
import { listed, listOf, pageQuery, paging } from '../paging.ts';
import { ok, type Route, route } from '../route.ts';
import { creationReplies, showDecision } from '../views/decision.ts';
import { ACCOUNT_NAMES, entrySchema, readAccount, showEntry } from '../views/entry.ts';

const tag = 'Ledger';

const movementRequest = z.strictObject({ requestId, userId, asset: name, amount });

const movementSchema = z
  .object({
    id: z.string(),
    kind: z.enum(['credit', 'debit']),
    ...movementRequest.shape,
    createdAt: time,
  })
  .meta({ id: 'Movement' });

function showMovement(movement: Movement): z.output<typeof movementSchema> {
  const { id, kind, requestId, userId, asset, amount, createdAt } = movement;
  const shown = { amount: formatAmount(amount), createdAt: timeOf(createdAt) };
  return { id, kind, requestId, userId, asset, ...shown };
}

function moving(kind: Movement['kind'], operationId: string, summary: string): Route {
  return route({
    method: 'post',
    path: `/v1/${kind}s`,
    operationId,
    tag,
    summary,
    access: ['ledger'],
    body: movementRequest,
    replies: creationReplies(movementSchema),
    async handle({ services, caller, body }) {
      const decision = await services.intake.move({ kind, actor: caller.name, ...body });
      return showDecision(decision, 'id', showMovement);
    },
  });
}

export const entryFilters = z.strictObject({
  account: text(320)
    .optional()
    .meta({ description: `One of ${ACCOUNT_NAMES.join(', ')}.` }),
  asset: name.optional(),
  subject: id.optional().meta({ description: 'The id of what caused them.' }),
  ...period,
});

export function entryFilterOf(query: z.output<typeof entryFilters>): EntryFilter {
  const { account, asset, subject, from, to } = query;
  return { ...readAccount(account), asset, subjects: subject ? [subject] : undefined, from, to };
}

export const ledgerRoutes = [
  moving('credit', 'createCredit', "Add to a user's available balance"),

  moving('debit', 'createDebit', "Take from a user's available balance"),

  route({
    method: 'get',
    path: '/v1/users/{userId}/balances',
    operationId: 'getBalances',
    tag,
    summary: "Read a user's balances",
    access: 'any',
    params: z.object({ userId: name }),
    replies: {
      200: {
        description: 'One for each asset that the user has ever had',
        schema: z.object({
          data: z.array(z.object({ asset: z.string(), available: amount, held: amount })),
        }),
      },
    },
    async handle({ services, params }) {
      const balances = await balancesOf(services.context.database, params.userId);
      const data = balances.map(({ asset, available, held }) => ({
        asset,
        available: formatAmount(available),
        held: formatAmount(held),
      }));
      return ok({ data });
    },
  }),

  route({
    method: 'get',
    path: '/v1/ledger/entries',
    operationId: 'listLedgerEntries',
    tag,
    summary: 'List postings, newest first',
    access: 'any',
    query: entryFilters.extend(paging),
    replies: { 200: { description: 'A page', schema: listOf(entrySchema) } },
    async handle({ services: { context }, query }) {
      const page = pageQuery('entries', query);
      const { items, next } = await listEntries(context.database, entryFilterOf(query), page);
      return ok(listed('entries', items.map(showEntry), next));
    },
  }),
];
