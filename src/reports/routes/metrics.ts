import { z } from 'zod';
import { route } from '../services.ts';

const headers = {
  'content-type': 'text/plain; version=0.0.4; charset=utf-8',
  'cache-control': 'no-store',
};

export const metricsRoute = route({
  method: 'get',
  path: '/metrics',
  operationId: 'getMetrics',
  tag: 'Service',
  summary: 'Prometheus metrics',
  description: "It needs a key, because it shows the wallets' balances.",
  access: 'any',
  replies: {
    200: { description: 'The text format', schema: z.string(), mediaTypes: ['text/plain'] },
  },
  handle: async ({ services }) => new Response(await services.monitor.scrape(), { headers }),
});
