import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import type { Withdrawal } from '../../core/withdrawal.ts';
import type { Decision } from '../../engine/intake/requests.ts';
import { amount, destination, name, requestId, text, userId } from '../fields.ts';
import { check } from '../input.ts';
import { LIMITS } from '../limits.ts';
import { problem, problemSchema, replyTo } from '../problem.ts';
import { type Call, ok, type Reply, route } from '../route.ts';
import { creationReplies, showDecision } from '../views/decision.ts';
import { shownDestination, showWithdrawals, withdrawalSchema } from '../views/withdrawal.ts';
import { travelRule } from './reviews.ts';

const tag = 'Withdrawals';

const order = {
  userId,
  chain: name,
  asset: name,
  amount: amount.meta({ description: 'What the recipient gets. The fee is extra.' }),
  destination,
  maxFee: amount.optional().meta({ description: 'Refuse it if the fee is above this.' }),
  travelRule: travelRule.optional(),
  metadata: z
    .record(text(64), text(512, 0))
    .refine(
      (map) => Object.keys(map).length <= LIMITS.metadataKeys,
      `may have at most ${LIMITS.metadataKeys} keys`,
    )
    .optional(),
};

const request = z.strictObject({ requestId, ...order }).meta({ id: 'WithdrawalRequest' });

const batchOf = <Item extends z.ZodType>(item: Item) =>
  z.strictObject({ items: z.array(item).min(1).max(LIMITS.batchItems) });

/** One reply for each item, in order. An item that fails takes no other with it. */
async function withdrawAll(call: Call, items: readonly unknown[]): Promise<Reply[]> {
  const decide = async (item: unknown): Promise<Decision<Withdrawal>> =>
    call.services.intake.withdraw({ actor: call.caller.name, ...check(request, item) });
  const settled = await Promise.allSettled(items.map(decide));
  const records = settled.flatMap((item) =>
    item.status === 'fulfilled' && 'record' in item.value ? item.value.record : [],
  );
  const views = new Map((await showWithdrawals(call, records)).map((view) => [view.id, view]));
  return settled.map((item) =>
    item.status === 'fulfilled'
      ? showDecision(item.value, 'withdrawalId', ({ id }) => views.get(id))
      : replyTo(item.reason),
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
    async handle(call) {
      const decision = await call.services.intake.withdraw({
        actor: call.caller.name,
        ...call.body,
      });
      const [view] = await showWithdrawals(call, 'record' in decision ? [decision.record] : []);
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
    handle: async (call) => ok({ results: await withdrawAll(call, call.body.items) }),
  }),

  route({
    method: 'post',
    path: '/v1/withdrawals/preview',
    operationId: 'previewWithdrawal',
    tag,
    summary: 'See the fee, or the error, without storing anything',
    access: ['service'],
    body: z.strictObject(order),
    replies: {
      200: {
        description: 'It would be accepted now',
        schema: z.object({
          amount,
          fee: amount,
          total: amount,
          destination: shownDestination,
          waitsFor: z
            .enum(['travelRule', 'screening', 'approval'])
            .optional()
            .meta({ description: 'The first thing that the policy would have it wait for.' }),
        }),
      },
      400: 'Malformed',
      422: 'It would be refused',
    },
    async handle({ services, body }) {
      const preview = await services.intake.preview(body);
      if ('malformed' in preview) return problem(400, preview.malformed);
      if (preview.refusal) return problem(422, preview.refusal);
      const { amount, fee, destination } = preview.priced;
      const total = formatAmount(amount + fee);
      const { step } = preview;
      const waits = step?.ruling === 'wait' ? step.rules[0] : undefined;
      const waitsFor = step?.ruling === 'review' ? 'approval' : waits;
      return ok({
        amount: formatAmount(amount),
        fee: formatAmount(fee),
        total,
        destination,
        waitsFor,
      });
    },
  }),
];
