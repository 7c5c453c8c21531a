import { z } from 'zod';
import { TOPICS } from '../../db/wakeups.ts';
import { actionsOf, name, orNull, time, timeOf, withNote } from '../../http/fields.ts';
import { pageBody, pageFromAll, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { notFound } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { mayAct } from '../../http/scope.ts';
import { countUntried } from '../queries/untried.ts';
import {
  type Delivery,
  listDeliveries,
  receiverBacklogs,
  resendDeliveries,
} from '../queries/webhooks.ts';
import type { Subscription } from '../rules/webhook.ts';
import { route } from '../services.ts';

const tag = 'Events';

const status = z.enum(['retrying', 'failed']);

const receiverSchema = z
  .object({
    name: z.string(),
    behindSince: time.nullable().meta({ description: 'The oldest event that is yet to be tried.' }),
    failingSince: time.nullable().meta({ description: 'Since when it has taken nothing.' }),
    lastError: z.string().nullable(),
    untried: z.int().meta({ description: 'Events for it that have not been tried yet.' }),
    untriedIsExact: z.boolean().meta({ description: 'False if there are too many to count.' }),
    retrying: z.int(),
    failed: z.int().meta({ description: 'Deliveries that Sluice has given up on.' }),
    actions: actionsOf(['resend']),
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
    replies: { 200: { description: 'A page, by name', schema: pageSchema(receiverSchema) } },
    async handle({ services: { context, receivers }, caller, query }) {
      const names = receivers.map(({ name }) => name);
      const shown: z.output<typeof receiverSchema>[] = [];
      for (const backlog of await receiverBacklogs(context.database, names)) {
        const receiver = receivers[names.indexOf(backlog.name)] as Subscription;
        const resendable = backlog.retrying + backlog.failed > 0 && mayAct(caller, ['operator']);
        shown.push({
          ...backlog,
          ...(await countUntried(context.database, receiver)),
          behindSince: orNull(backlog.behindSince, timeOf),
          failingSince: orNull(backlog.failingSince, timeOf),
          actions: resendable ? ['resend'] : [],
        });
      }
      return ok(pageFromAll('receivers', shown, query));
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
    replies: { 200: { description: 'A page', schema: pageSchema(deliverySchema) } },
    async handle({ services: { context }, query }) {
      const page = pageQuery('deliveries', query);
      const { items, next } = await listDeliveries(context.database, query, page);
      return ok(pageBody('deliveries', items.map(showDelivery), next));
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
      if (!receivers.some(({ name }) => name === params.name))
        throw notFound('webhook receiver with that name');
      const deliveries = await resendDeliveries(
        context.database,
        { receiver: params.name, eventId: body.eventId },
        { actor: caller.name, note: body.note ?? null },
        context.clock.now(),
      );
      context.wakeups.announce(TOPICS.resend(params.name));
      return { status: 202, body: { deliveries } };
    },
  }),
];
