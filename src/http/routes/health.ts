import { z } from 'zod';
import { whyNotReady } from '../../db/readiness.ts';
import { problem } from '../problem.ts';
import { ok } from '../reply.ts';
import { route } from '../route.ts';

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
    summary: 'Does the database answer, and take writes?',
    description: "A chain's outage does not change the answer.",
    access: 'public',
    replies: { 200: healthy, 503: 'No' },
    async handle({ services }) {
      const message = await whyNotReady(services.context.database);
      return message ? problem(503, { code: 'database_unavailable', message }) : ok({ ok: true });
    },
  }),
];
