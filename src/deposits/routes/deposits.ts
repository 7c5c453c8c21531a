import { z } from 'zod';
import { isId } from '../../core/ids.ts';
import { searchFor, spellingsOfHash } from '../../core/search.ts';
import type { Context } from '../../db/context.ts';
import { amount, destination, name, period, text, userId } from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { notFound } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { type DepositFilter, findDeposit, listDeposits } from '../queries/deposits.ts';
import { DEPOSIT_STATUSES } from '../rules/deposit.ts';
import { route } from '../services.ts';
import { depositSchema, requireDeposits, showDeposit, showDeposits, showResult } from '../views.ts';

const tag = 'Deposits';

const txHash = text(256).regex(/^[\w+/=-]+$/, 'must be a transaction hash');

const report = z
  .strictObject({
    chain: name,
    txHash,
    index: z.int().min(0).max(1_000_000).optional().meta({
      description: 'Tells apart transfers of one transaction, on a chain that Sluice cannot read.',
    }),
    asset: name,
    amount,
    from: destination.shape.address.optional(),
    to: destination.shape.address,
    memo: destination.shape.memo,
    userId: userId.optional().meta({ description: 'By default, the user of the address.' }),
  })
  .meta({ id: 'DepositReport' });

export const depositParams = z.object({ id: z.string() });

export function depositIdIn({ id }: z.output<typeof depositParams>): string {
  if (!isId(id)) throw notFound('deposit with that id');
  return id;
}

export const depositFilters = z.strictObject({
  userId: name.optional(),
  chain: name.optional(),
  status: z.enum(DEPOSIT_STATUSES).optional(),
  txHash: txHash.optional(),
  q: text(256).optional().meta({
    description: 'A whole id, user, deposit address or hash, whichever it is.',
  }),
  ...period,
});

export function depositFilterOf(
  { chains }: Context,
  { txHash, q, ...filter }: z.output<typeof depositFilters>,
): DepositFilter {
  return {
    ...filter,
    txHashes: txHash === undefined ? undefined : spellingsOfHash(txHash),
    search: q === undefined ? undefined : searchFor(q, chains.values()),
  };
}

export const depositRoutes = [
  route({
    method: 'post',
    path: '/v1/deposits',
    operationId: 'reportDeposit',
    tag,
    summary: 'Report a transfer that your indexer saw',
    description:
      'It is checked on chain where Sluice can read the chain. The transfer itself is the key, so a report is safe to repeat.',
    access: ['ledger'],
    body: report,
    replies: {
      200: { description: 'Seen before, and shown as it is now', schema: depositSchema },
      201: { description: 'New. Nothing is credited before its verdict', schema: depositSchema },
      409: '`transaction_not_found` (repeat it later), `user_conflict`, `amount_conflict`, `possible_duplicate` or `deposits_disabled`',
      422: '`transfer_not_found`, `ambiguous_transfer`, `house_gas` or `house_transfer`. Nothing is stored',
    },
    async handle(call) {
      const result = await requireDeposits(call).report(call.body, call.caller.name);
      return showResult(result, (deposit) => showDeposit(call, deposit));
    },
  }),

  route({
    method: 'get',
    path: '/v1/deposits',
    operationId: 'listDeposits',
    tag,
    summary: 'List, newest first',
    access: 'any',
    query: depositFilters.extend(paging),
    replies: { 200: { description: 'A page', schema: pageSchema(depositSchema) } },
    async handle(call) {
      const { services, query } = call;
      const filter = depositFilterOf(services.context, query);
      const page = pageQuery('deposits', query);
      const { items, next } = await listDeposits(services.context.database, filter, page);
      return ok(pageBody('deposits', await showDeposits(call, items), next));
    },
  }),

  route({
    method: 'get',
    path: '/v1/deposits/{id}',
    operationId: 'getDeposit',
    tag,
    summary: 'Read one, with the step that its saga is at',
    access: 'any',
    params: depositParams,
    replies: { 200: { description: 'The deposit', schema: depositSchema }, 404: 'Unknown' },
    async handle(call) {
      const deposit = await findDeposit(call.services.context.database, depositIdIn(call.params));
      if (!deposit) throw notFound('deposit with that id');
      return ok(await showDeposit(call, deposit));
    },
  }),
];
