import { z } from 'zod';
import type { Decision } from '../../core/decision.ts';
import { creationReplies, showDecision } from '../../http/decision.ts';
import { amount, destination, id, metadata, name, requestId, userId } from '../../http/fields.ts';
import { parseInput } from '../../http/input.ts';
import { LIMITS } from '../../http/limits.ts';
import { errorReply, problemSchema } from '../../http/problem.ts';
import { ok, type Reply } from '../../http/reply.ts';
import type { Call } from '../../http/route.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import { route, type WithdrawalServices } from '../services.ts';
import { showWithdrawals, withdrawalSchema } from '../views.ts';
import { travelRule } from './reviews.ts';

const tag = 'Withdrawals';

export const order = {
  userId,
  chain: name,
  asset: name,
  amount: amount.meta({ description: 'What the recipient gets. The fee is extra.' }),
  feeIncluded: z.boolean().optional().meta({
    description: 'The fee is taken out of `amount`, so a whole balance can be withdrawn.',
  }),
  destination,
  maxFee: amount.optional().meta({ description: 'Refuse it if the fee is above this.' }),
  batch: z.boolean().optional().meta({ description: 'False gives it a transaction of its own.' }),
  travelRule: travelRule.optional(),
  metadata: metadata.optional(),
};

export const request = z
  .strictObject({
    requestId,
    ...order,
    payoutId: id.optional().meta({ description: 'The open payout that it is a row of.' }),
  })
  .meta({ id: 'WithdrawalRequest' });

export const batchOf = <Item extends z.ZodType>(item: Item) =>
  z.strictObject({ items: z.array(item).min(1).max(LIMITS.batchItems) });

export function scopesOfBatch({ body }: { body: { items: unknown[] } }) {
  return body.items.flatMap((item) => request.safeParse(item).data ?? []);
}

function withdraw(
  { services, caller }: Call<WithdrawalServices>,
  body: z.output<typeof request>,
): Promise<Decision<Withdrawal>> {
  return services.intake.withdraw({ actor: caller.name, payoutsOnly: caller.payoutsOnly, ...body });
}

function showRecords(
  call: Call<WithdrawalServices>,
  decisions: readonly Decision<Withdrawal>[],
): ReturnType<typeof showWithdrawals> {
  const records = decisions.flatMap((decision) => ('record' in decision ? decision.record : []));
  const noneRepeated = decisions.every(({ result }) => result !== 'repeated');
  return showWithdrawals(call, records, noneRepeated);
}

/** One reply for each item, in order. An item that fails takes no other with it. */
async function withdrawAll(
  call: Call<WithdrawalServices>,
  items: readonly unknown[],
): Promise<Reply[]> {
  const decide = async (item: unknown): Promise<Decision<Withdrawal>> =>
    withdraw(call, parseInput(request, item));
  const settled = await Promise.allSettled(items.map(decide));
  const decisions = settled.flatMap((item) => (item.status === 'fulfilled' ? item.value : []));
  const views = new Map((await showRecords(call, decisions)).map((view) => [view.id, view]));
  return settled.map((item) =>
    item.status === 'fulfilled'
      ? showDecision(item.value, 'withdrawalId', ({ id }) => views.get(id))
      : errorReply(item.reason),
  );
}

export const createWithdrawalRoutes = [
  route({
    method: 'post',
    path: '/v1/withdrawals',
    operationId: 'createWithdrawal',
    tag,
    summary: 'Hold the funds and pay',
    access: ['service'],
    body: request,
    replies: creationReplies(withdrawalSchema),
    scopes: ({ body }) => [body],
    async handle(call) {
      const decision = await withdraw(call, call.body);
      const [view] = await showRecords(call, [decision]);
      return showDecision(decision, 'withdrawalId', () => view);
    },
  }),

  route({
    method: 'post',
    path: '/v1/withdrawals/batch',
    operationId: 'createWithdrawals',
    tag,
    summary: 'Create many',
    description: 'Items are taken in order and answered one by one. The batch is not atomic.',
    access: ['service'],
    body: batchOf(z.unknown()),
    documentedBody: batchOf(request),
    maxBytes: LIMITS.batchBytes,
    replies: {
      200: {
        description: 'What creating each item alone would have answered',
        schema: z.object({
          results: z.array(
            z.object({ status: z.int(), body: z.union([withdrawalSchema, problemSchema]) }),
          ),
        }),
      },
    },
    scopes: scopesOfBatch,
    handle: async (call) => ok({ results: await withdrawAll(call, call.body.items) }),
  }),
];
