import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import { showDecision } from '../../http/decision.ts';
import { amount, id, orNull } from '../../http/fields.ts';
import { parseInput } from '../../http/input.ts';
import { LIMITS } from '../../http/limits.ts';
import { errorReply, problem, problemSchema } from '../../http/problem.ts';
import { ok, type Reply } from '../../http/reply.ts';
import { activeFreezes } from '../../payments/queries/freezes.ts';
import { isFrozen } from '../../payments/rules/freeze.ts';
import type { Preview, PreviewOrder } from '../actions/preview-requests.ts';
import type { PricedWithdrawal } from '../rules/request.ts';
import { route, type WithdrawalServices } from '../services.ts';
import { shownDestination } from '../views.ts';
import { batchOf, order, request, scopesOfBatch } from './create.ts';

const tag = 'Withdrawals';

const previewSchema = z.object({
  amount,
  fee: amount,
  total: amount,
  destination: shownDestination,
  frozen: z.boolean().meta({ description: 'It would be held, and wait for a freeze to end.' }),
  waitsFor: z
    .enum(['travelRule', 'cancelWindow', 'screening', 'approval'])
    .optional()
    .meta({ description: 'The first thing that the policy would have it wait for.' }),
});

const itemSchema = previewSchema.extend({
  available: amount.nullable().meta({
    description:
      "The user's balance, which the items may exceed together. Null if it was not checked.",
  }),
  withdrawalId: id.optional().meta({
    description: 'It was sent before with the same content, and this is what it became.',
  }),
});

function showPrice({ amount, fee, destination }: PricedWithdrawal) {
  const total = formatAmount(amount + fee);
  return { amount: formatAmount(amount), fee: formatAmount(fee), total, destination };
}

async function previewAll(
  { intake, context }: WithdrawalServices,
  orders: readonly PreviewOrder[],
  inBatch: boolean,
): Promise<Reply[]> {
  const previews = await intake.preview(orders);
  const freezes = await activeFreezes(context.database);
  const show = (preview: Preview, order: PreviewOrder): Reply => {
    switch (preview.result) {
      case 'malformed':
        return problem(400, preview.reason);
      case 'refused':
        return problem(422, preview.reason);
      case 'new': {
        const { priced, step, available } = preview;
        const waits = step?.ruling === 'wait' ? step.rules[0] : undefined;
        return ok({
          frozen: isFrozen(freezes, order),
          waitsFor: step?.ruling === 'review' ? 'approval' : waits,
          available: inBatch ? orNull(available, formatAmount) : undefined,
          ...showPrice(priced),
        });
      }
      default:
        return showDecision(preview, 'withdrawalId', (record) => ({
          withdrawalId: record.id,
          frozen: false,
          available: null,
          ...showPrice(record),
        }));
    }
  };
  return previews.map((preview, index) => show(preview, orders[index] as PreviewOrder));
}

function parseItem(item: unknown): PreviewOrder | Reply {
  try {
    return parseInput(request, item);
  } catch (error) {
    return errorReply(error);
  }
}

export const previewRoutes = [
  route({
    method: 'post',
    path: '/v1/withdrawals/preview',
    operationId: 'previewWithdrawal',
    tag,
    summary: 'See the fee, or the error, without storing anything',
    access: ['service'],
    body: z.strictObject(order),
    replies: {
      200: { description: 'It would be accepted now', schema: previewSchema },
      400: 'Malformed',
      422: 'It would be refused',
    },
    scopes: ({ body }) => [body],
    handle: async ({ services, body }) => (await previewAll(services, [body], false))[0] as Reply,
  }),

  route({
    method: 'post',
    path: '/v1/withdrawals/batch/preview',
    operationId: 'previewWithdrawals',
    tag,
    summary: 'Preview many',
    description:
      'Each item is judged as if it came alone. A `requestId` that is taken is 200 or 409.',
    access: ['service'],
    body: batchOf(z.unknown()),
    documentedBody: batchOf(request),
    maxBytes: LIMITS.batchBytes,
    replies: {
      200: {
        description: 'An answer for each item, in order',
        schema: z.object({
          results: z.array(
            z.object({ status: z.int(), body: z.union([itemSchema, problemSchema]) }),
          ),
        }),
      },
    },
    scopes: scopesOfBatch,
    async handle({ services, body }) {
      const parsed = body.items.map(parseItem);
      const orders = parsed.filter((item): item is PreviewOrder => !('status' in item));
      const replies = (await previewAll(services, orders, true)).values();
      return ok({
        results: parsed.map((item) => ('status' in item ? item : replies.next().value)),
      });
    },
  }),
];
