import { z } from 'zod';
import { isId, withdrawalId } from '../../core/ids.ts';
import { searchFor, spellingsOfAddress } from '../../core/search.ts';
import { OUTCOMES, STATUSES } from '../../core/status.ts';
import type { Context } from '../../db/context.ts';
import { name, period, text } from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { notFound } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import type { Scope } from '../../http/roles.ts';
import type { Call } from '../../http/route.ts';
import {
  findWithdrawal,
  listWithdrawals,
  type WithdrawalFilter,
} from '../../payments/queries/withdrawals.ts';
import { WITHDRAWAL_KINDS, type Withdrawal } from '../../payments/rules/withdrawal.ts';
import { route, type WithdrawalServices } from '../services.ts';
import { showWithdrawal, showWithdrawals, withdrawalSchema } from '../views.ts';

const tag = 'Withdrawals';

export const withdrawalParams = z.object({ id: z.string() });

export const withdrawalFilters = z.strictObject({
  requestId: name.optional(),
  userId: name.optional(),
  kind: z.enum(WITHDRAWAL_KINDS).optional(),
  chain: name.optional(),
  lane: text(256).optional(),
  status: z.enum(STATUSES).optional(),
  outcome: z.enum(OUTCOMES).optional(),
  review: z.enum(['open']).optional().meta({ description: 'Those that wait for an approver.' }),
  txHash: text(256).optional().meta({ description: 'The hash of any of its attempts.' }),
  address: text(256).optional().meta({ description: 'The destination, in any spelling.' }),
  q: text(256).optional().meta({
    description: 'A whole id, request id, user, destination or hash, whichever it is.',
  }),
  ...period,
});

export function withdrawalFilterOf(
  { namespace, chains }: Context,
  { requestId, address, q, ...filter }: z.output<typeof withdrawalFilters>,
): WithdrawalFilter {
  const idsOf = (requested: string): string[] =>
    WITHDRAWAL_KINDS.map((kind) => withdrawalId(namespace, kind, requested));
  const search = q === undefined ? undefined : searchFor(q, chains.values());
  return {
    ...filter,
    ids: requestId === undefined ? undefined : idsOf(requestId),
    recipients: address === undefined ? undefined : spellingsOfAddress(address, chains.values()),
    search: search && { ...search, ids: [...search.ids, ...idsOf(search.text)] },
  };
}

/** The withdrawal in the path, as it is now. */
export async function withdrawalInPath({
  services,
  params,
}: Call<WithdrawalServices, { id: string }>): Promise<Withdrawal> {
  const found = isId(params.id) && (await findWithdrawal(services.context.database, params.id));
  if (!found) throw notFound('withdrawal with that id');
  return found;
}

export async function scopesInPath(
  call: Call<WithdrawalServices, { id: string }>,
): Promise<Scope[]> {
  const { chain, asset } = await withdrawalInPath(call);
  return [{ chain, asset: asset.symbol }];
}

export const readWithdrawalRoutes = [
  route({
    method: 'get',
    path: '/v1/withdrawals',
    operationId: 'listWithdrawals',
    tag,
    summary: 'List, newest first',
    access: 'any',
    query: withdrawalFilters.extend(paging),
    replies: { 200: { description: 'A page', schema: pageSchema(withdrawalSchema) } },
    scopes: () => [],
    async handle(call) {
      const { context } = call.services;
      const { chains, assets } = call.caller;
      const page = pageQuery('withdrawals', call.query);
      const { items, next } = await listWithdrawals(
        context.database,
        { chains, assets, ...withdrawalFilterOf(context, call.query) },
        page,
      );
      return ok(pageBody('withdrawals', await showWithdrawals(call, items), next));
    },
  }),

  route({
    method: 'get',
    path: '/v1/withdrawals/{id}',
    operationId: 'getWithdrawal',
    tag,
    summary: 'Read one',
    access: 'any',
    params: withdrawalParams,
    replies: { 200: { description: 'The withdrawal', schema: withdrawalSchema }, 404: 'Unknown' },
    scopes: scopesInPath,
    handle: async (call) => ok(await showWithdrawal(call, await withdrawalInPath(call))),
  }),
];
