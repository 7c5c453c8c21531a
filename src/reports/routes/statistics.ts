import { z } from 'zod';
import { STATUSES } from '../../core/status.ts';
import { orNull, time, timeOf } from '../../http/fields.ts';
import { ok } from '../../http/reply.ts';
import { route } from '../../http/route.ts';
import { readActivity, readBacklog } from '../queries/statistics.ts';

const tag = 'Statistics';

const BUCKETS = 60;
const BUCKET_SECONDS = { '5m': 5, '1h': 60, '24h': 1440, '7d': 10_080 } as const;

const took = z.number().nullable();

const bucketSchema = z
  .object({
    from: time,
    paid: z.int(),
    notPaid: z.int(),
    pending: z.int(),
    medianMs: took.meta({ description: 'From acceptance to finality, of those that were paid.' }),
    p95Ms: took,
    sampled: z.boolean().meta({ description: 'It is busy, so its figures are estimates.' }),
  })
  .meta({ id: 'ActivityBucket' });

const waitingSchema = z
  .object({
    chain: z.string(),
    status: z.enum(STATUSES),
    count: z.int(),
    undecided: z.int().meta({ description: 'Those with a review that is open.' }),
    oldestAt: time,
    stillSeconds: z
      .int()
      .nullable()
      .meta({ description: 'The longest that one with no open review has gone without a change.' }),
  })
  .meta({ id: 'Backlog' });

export const statisticsRoutes = [
  route({
    method: 'get',
    path: '/v1/statistics/activity',
    operationId: 'getActivity',
    tag,
    summary: 'Read throughput and time to finality',
    description:
      'A withdrawal counts in the bucket in which it was accepted, by its outcome now. Busy buckets are sampled, so this is for charts and not for accounts.',
    access: 'any',
    query: z.strictObject({
      last: z.enum(['5m', '1h', '24h', '7d']).optional().meta({ description: 'By default, `1h`.' }),
    }),
    replies: {
      200: {
        description: `${BUCKETS} buckets, oldest first. The last is still filling`,
        schema: z.object({ bucketSeconds: z.int(), data: z.array(bucketSchema) }),
      },
    },
    async handle({ services: { context }, query: { last = '1h' } }) {
      const bucketSeconds = BUCKET_SECONDS[last];
      const bucketMs = bucketSeconds * 1000;
      const from = (Math.floor(context.clock.now() / bucketMs) + 1 - BUCKETS) * bucketMs;
      const buckets = await readActivity(context.database, { from, bucketMs, buckets: BUCKETS });
      const data = buckets.map((bucket, n) => ({ from: timeOf(from + n * bucketMs), ...bucket }));
      return ok({ bucketSeconds, data });
    },
  }),

  route({
    method: 'get',
    path: '/v1/statistics/backlog',
    operationId: 'getBacklog',
    tag,
    summary: 'Count pending withdrawals by chain and status',
    access: 'any',
    replies: {
      200: { description: 'Exact counts', schema: z.object({ data: z.array(waitingSchema) }) },
    },
    async handle({ services: { context } }) {
      const backlog = await readBacklog(context.database);
      const secondsSince = (at: Date): number =>
        Math.max(0, Math.floor((context.clock.now() - at.getTime()) / 1000));
      const data = backlog.map(({ oldestAt, stillSince, ...counts }) => ({
        ...counts,
        oldestAt: oldestAt.toISOString(),
        stillSeconds: orNull(stillSince, secondsSince),
      }));
      return ok({ data });
    },
  }),
];
