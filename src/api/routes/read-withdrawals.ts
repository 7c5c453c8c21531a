import { z } from 'zod';
import { isId, withdrawalId } from '../../core/ids.ts';
import { OUTCOMES, STATUSES } from '../../core/status.ts';
import { WITHDRAWAL_KINDS, type Withdrawal } from '../../core/withdrawal.ts';
import { findWithdrawal, listWithdrawals, type WithdrawalFilter } from '../../store/withdrawals.ts';
import { name, period, text } from '../fields.ts';
import { listed, listOf, pageQuery, paging } from '../paging.ts';
import { notFound } from '../problem.ts';
import { type Call, ok, route } from '../route.ts';
import { showWithdrawal, showWithdrawals, withdrawalSchema } from '../views/withdrawal.ts';

const tag = 'Withdrawals';

export const byId = z.object({ id: z.string() });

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
  ...period,
});

export function filterOf(
  namespace: string,
  { requestId, ...filter }: z.output<typeof withdrawalFilters>,
): WithdrawalFilter {
  if (requestId === undefined) return filter;
  const ids = WITHDRAWAL_KINDS.map((kind) => withdrawalId(namespace, kind, requestId));
  return { ...filter, ids };
}

/** The withdrawal in the path, as it is now. */
export async function withdrawalIn({
  services,
  params,
}: Call<{ id: string }>): Promise<Withdrawal> {
  const found = isId(params.id) && (await findWithdrawal(services.context.database, params.id));
  if (!found) throw notFound('withdrawal with that id');
  return found;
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
    replies: { 200: { description: 'A page', schema: listOf(withdrawalSchema) } },
    async handle(call) {
      const { database, namespace } = call.services.context;
      const page = pageQuery('withdrawals', call.query);
      const { items, next } = await listWithdrawals(
        database,
        filterOf(namespace, call.query),
        page,
      );
      return ok(listed('withdrawals', await showWithdrawals(call, items), next));
    },
  }),

  route({
    method: 'get',
    path: '/v1/withdrawals/{id}',
    operationId: 'getWithdrawal',
    tag,
    summary: 'Read one',
    access: 'any',
    params: byId,
    replies: { 200: { description: 'The withdrawal', schema: withdrawalSchema }, 404: 'Unknown' },
    handle: async (call) => ok(await showWithdrawal(call, await withdrawalIn(call))),
  }),
];
