import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import { amount, orNull, time, timeOf } from '../../http/fields.ts';
import { LIMITS } from '../../http/limits.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { ok } from '../../http/reply.ts';
import { route } from '../../http/route.ts';
import { listFindings } from '../queries/findings.ts';
import { openTransfers } from '../queries/unexplained.ts';
import { findingSchema, laneInPath, laneParams } from './lanes.ts';

const tag = 'Chains and lanes';

const recordedSchema = z
  .object({
    id: z.string(),
    ...findingSchema.shape,
    foundAt: time,
    resolvedAt: time.nullable().meta({
      description: 'When its lane was next synced, or a reconciliation next found nothing.',
    }),
  })
  .meta({ id: 'RecordedFinding' });

const unexplainedSchema = z
  .object({
    writeOff: z
      .array(z.object({ asset: z.string(), amount }))
      .nullable()
      .meta({ description: 'What the wallet lacks. Null until a final balance can be compared.' }),
    comparedAt: time.nullable(),
    transfers: z
      .array(
        z.object({
          txId: z.string().meta({ description: "A hash, a provider's id, or `nonce:N`." }),
          recipient: z.string().nullable(),
          asset: z.string().nullable(),
          amount: amount.nullable(),
          foundAt: time,
        }),
      )
      .meta({ description: `The first ${LIMITS.pageItems}. What could not be read is null.` }),
  })
  .meta({ id: 'Unexplained' });

export const findingRoutes = [
  route({
    method: 'get',
    path: '/v1/findings',
    operationId: 'listFindings',
    tag,
    summary: 'List what reconciliation has ever found, newest first',
    access: 'any',
    query: z.strictObject(paging),
    replies: { 200: { description: 'A page', schema: pageSchema(recordedSchema) } },
    async handle({ services: { context }, query }) {
      const { items, next } = await listFindings(context.database, pageQuery('findings', query));
      const shown = items.map((finding) => ({
        ...finding,
        foundAt: timeOf(finding.foundAt),
        resolvedAt: orNull(finding.resolvedAt, timeOf),
      }));
      return ok(pageBody('findings', shown, next));
    },
  }),

  route({
    method: 'get',
    path: '/v1/lanes/{id}/unexplained',
    operationId: 'getUnexplained',
    tag,
    summary: 'See what a sync would accept and write off',
    access: 'any',
    params: laneParams,
    replies: {
      200: { description: "As of the lane's last reconciliation", schema: unexplainedSchema },
      404: 'Unknown',
    },
    async handle(call) {
      const { id, unreconciled, shortfalls, reconciledAt } = await laneInPath(call);
      const open = await openTransfers(call.services.context.database, id, LIMITS.pageItems);
      const transfers = open.map(({ txId, recipient, asset, amount, foundAt }) => ({
        txId,
        recipient,
        asset,
        amount: orNull(amount, formatAmount),
        foundAt: timeOf(foundAt),
      }));
      const writeOff = unreconciled ? shortfalls : [];
      return ok({ writeOff, comparedAt: orNull(reconciledAt, timeOf), transfers });
    },
  }),
];
