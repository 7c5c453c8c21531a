import { z } from 'zod';
import { listFindings } from '../../store/findings.ts';
import { time, timeOf } from '../fields.ts';
import { listed, listOf, pageQuery, paging } from '../paging.ts';
import { ok, route } from '../route.ts';
import { findingSchema } from './lanes.ts';

const recordedSchema = z
  .object({ id: z.string(), ...findingSchema.shape, foundAt: time })
  .meta({ id: 'RecordedFinding' });

export const findingRoutes = [
  route({
    method: 'get',
    path: '/v1/findings',
    operationId: 'listFindings',
    tag: 'Chains and lanes',
    summary: 'List what reconciliation has ever found, newest first',
    access: 'any',
    query: z.strictObject(paging),
    replies: { 200: { description: 'A page', schema: listOf(recordedSchema) } },
    async handle({ services: { context }, query }) {
      const { items, next } = await listFindings(context.database, pageQuery('findings', query));
      const shown = items.map((finding) => ({ ...finding, foundAt: timeOf(finding.foundAt) }));
      return ok(listed('findings', shown, next));
    },
  }),
];
