import { z } from 'zod';
import {
  type Delivery,
  listDeliveries,
  receiverBacklogs,
  resendDeliveries,
} from '../../store/webhooks.ts';
import { name, orNull, time, timeOf, withNote } from '../fields.ts';
import { listed, listedWhole, listOf, pageQuery, paging } from '../paging.ts';
import { notFound } from '../problem.ts';
import { ok, route } from '../route.ts';

const tag = 'Events';

const status = z.enum(['retrying', 'failed']);

const receiverSchema = z
  .object({
    name: z.string(),
    behindSince: time.nullable().meta({ description: 'The oldest event that is yet to be tried.' }),
    failingSince: time.nullable().meta({ description: 'Since when it has taken nothing.' }),
    lastError: z.string().nullable(),
    retrying: z.int(),
    failed: z.int().meta({ description: 'Deliveries that Sluice has given up on.' }),
  })
  .meta({ id: 'WebhookReceiver' });

const deliverySchema = z
  .object({
    receiver: z.string(),
    eventId: z.string(),
    type: z.string(),
    status,
    tries: z.int(),
    lastError: z.string().meta({ example: 'HTTP 500' }),
    firstTriedAt: time,
    lastTriedAt: time,
    nextTryAt: time.nullable(),
  })
  .meta({ id: 'WebhookDelivery', description: 'An event that a receiver has not taken.' });

function showDelivery(delivery: Delivery): z.output<typeof deliverySchema> {
  const { receiver, eventId, type, tries, lastError, dueAt } = delivery;
  return {
    receiver,
    eventId,
    type,
    status: dueAt === null ? 'failed' : 'retrying',
    tries,
    lastError,
    firstTriedAt: timeOf(delivery.firstTriedAt),
    lastTriedAt: timeOf(delivery.lastTriedAt),
    nextTryAt: orNull(dueAt, timeOf),
  };
}

export const webhookRoutes = [
  route({
    method: 'get',
    path: '/v1/webhooks',
    operationId: 'listWebhookReceivers',
    tag,
    summary: 'List webhook receivers, and how far behind each is',
    access: 'any',
    query: z.strictObject(paging),
    replies: { 200: { description: 'A page, by name', schema: listOf(receiverSchema) } },
    async handle({ services: { context, receivers }, query }) {
      const shown = (await receiverBacklogs(context.database, receivers)).map((backlog) => ({
        ...backlog,
        behindSince: orNull(backlog.behindSince, timeOf),
        failingSince: orNull(backlog.failingSince, timeOf),
      }));
      return ok(listedWhole('receivers', shown, query));
    },
  }),

  route({
    method: 'get',
    path: '/v1/webhooks/deliveries',
    operationId: 'listWebhookDeliveries',
    tag,
    summary: 'List events that a receiver has not taken, newest first',
    access: 'any',
    query: z.strictObject({ receiver: name.optional(), status: status.optional(), ...paging }),
    replies: { 200: { description: 'A page', schema: listOf(deliverySchema) } },
    async handle({ services: { context }, query }) {
      const page = pageQuery('deliveries', query);
      const { items, next } = await listDeliveries(context.database, query, page);
      return ok(listed('deliveries', items.map(showDelivery), next));
    },
  }),

  route({
    method: 'post',
    path: '/v1/webhooks/{name}/resend',
    operationId: 'resendWebhooks',
    tag,
    summary: 'Send again what a receiver has not taken',
    description: 'Each is tried at once, and then retried for three more days.',
    access: ['operator'],
    params: z.object({ name }),
    body: withNote.extend({
      eventId: name.optional().meta({ description: 'Only this event. By default, all.' }),
    }),
    replies: {
      202: { description: 'How many will be sent', schema: z.object({ deliveries: z.int() }) },
      404: 'Unknown',
    },
    async handle({ services: { context, receivers }, caller, params, body }) {
      if (!receivers.includes(params.name)) throw notFound('webhook receiver with that name');
      const deliveries = await resendDeliveries(
        context.database,
        { receiver: params.name, eventId: body.eventId },
        { actor: caller.name, note: body.note ?? null },
        context.clock.now(),
      );
      return { status: 202, body: { deliveries } };
    },
  }),
];
