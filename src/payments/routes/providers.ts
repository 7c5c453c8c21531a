import { z } from 'zod';
import { TOPICS } from '../../db/wakeups.ts';
import { LIMITS } from '../../http/limits.ts';
import { notFound, Problem } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { storeNotification } from '../queries/notifications.ts';
import { route } from '../services.ts';

export const providerRoutes = [
  route({
    method: 'post',
    path: '/v1/providers/{name}/webhook',
    operationId: 'receiveProviderWebhook',
    tag: 'Providers',
    summary: "Take a provider's notification",
    description:
      "The provider's signature stands in for a key. A notification makes Sluice look sooner, and never moves money by itself.",
    access: 'public',
    params: z.object({ name: z.string() }),
    rawBody: true,
    maxBytes: LIMITS.webhookBytes,
    replies: {
      200: { description: 'Stored', schema: z.object({ repeated: z.boolean() }) },
      401: '`invalid_signature`',
      404: 'Unknown',
    },
    async handle({ services, params, raw }) {
      const { database, clock, wakeups } = services.context;
      const provider = services.providers.get(params.name);
      if (!provider) throw notFound('provider of that name');
      const pairs = Object.entries(raw.headers).map(([name, value]) => [name, String(value)]);
      const notification = await provider.readWebhook(
        raw.body,
        new Headers(Object.fromEntries(pairs)),
      );
      if (!notification) {
        throw new Problem(401, 'invalid_signature', 'It is not signed for this account');
      }
      const fresh = await storeNotification(database, provider.name, notification, clock.now());
      if (fresh) wakeups.announce(TOPICS.provider(provider.name));
      return ok({ repeated: !fresh });
    },
  }),
];
