import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import { amount, id, name, period, text } from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { ok } from '../../http/reply.ts';
import { balancesOf, type EntryFilter, listEntries } from '../queries/postings.ts';
import { route } from '../services.ts';
import { ACCOUNT_NAMES, accountFilterOf, entrySchema, showEntry } from '../views.ts';

const tag = 'Ledger';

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
  return {
    ...accountFilterOf(account),
    asset,
    subjects: subject ? [subject] : undefined,
    from,
    to,
  };
}

export const ledgerRoutes = [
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
    scopes: () => [],
    async handle({ services, caller, params }) {
      const balances = await balancesOf(services.context.database, params.userId);
      const isOnItsChains = (asset: string): boolean =>
        caller.chains?.some((id) => services.context.chains.get(id)?.settings.assets.has(asset)) ??
        true;
      const data = balances
        .filter(({ asset }) => (caller.assets?.includes(asset) ?? true) && isOnItsChains(asset))
        .map(({ asset, available, held }) => ({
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
    replies: { 200: { description: 'A page', schema: pageSchema(entrySchema) } },
    async handle({ services: { context }, query }) {
      const page = pageQuery('entries', query);
      const { items, next } = await listEntries(context.database, entryFilterOf(query), page);
      return ok(pageBody('entries', items.map(showEntry), next));
    },
  }),
];
