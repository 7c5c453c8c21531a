import { z } from 'zod';
import { ok, route } from '../route.ts';

const tag = 'Service';
const healthy = { description: 'Yes', schema: z.object({ ok: z.boolean() }) };

export const healthRoutes = [
  route({
    method: 'get',
    path: '/healthz',
    operationId: 'getHealth',
    tag,
    summary: 'Is the process alive?',
    access: 'public',
    replies: { 200: healthy },
    handle: async () => ok({ ok: true }),
  }),

  route({
    method: 'get',
    path: '/readyz',
    operationId: 'getReadiness',
    tag,
    summary: 'Does the database answer?',
    description: "A chain's outage does not change the answer.",
    access: 'public',
    replies: { 200: healthy, 503: 'No' },
    async handle({ services }) {
      await services.context.database.query('select');
      return ok({ ok: true });
    },
  }),
];
