import { z } from 'zod';
import { formatUnits } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import { amount, time, timeOf } from '../../http/fields.ts';
import { notFound } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { findLane } from '../../payments/queries/lanes.ts';
import { newestAttemptOf } from '../../payments/queries/slots.ts';
import { isInLiveSlot } from '../../payments/rules/withdrawal.ts';
import { route } from '../services.ts';
import { scopesInPath, withdrawalInPath, withdrawalParams } from './read.ts';

const schema = z
  .object({
    asset: z.string(),
    offered: amount.nullable().meta({
      description: 'The most that its newest attempt can cost. Null if a provider does not say.',
    }),
    market: amount.nullable().meta({
      description: "The same at today's prices. Null where they cannot be read, or do not matter.",
    }),
    ceiling: amount.nullable().meta({ description: "The chain's `maxNetworkFee`." }),
    readAt: time,
  })
  .meta({ id: 'NetworkFees', description: 'For the whole transaction, in the native coin.' });

function unlessUnanswered(error: unknown): null {
  if (error instanceof BackendError) return null;
  throw error;
}

export const networkFeesRoute = route({
  method: 'get',
  path: '/v1/withdrawals/{id}/network-fees',
  operationId: 'getNetworkFees',
  tag: 'Withdrawals',
  summary: "Compare the fee that it offers with the market's and the ceiling",
  access: 'any',
  params: withdrawalParams,
  scopes: scopesInPath,
  replies: { 200: { description: 'The three fees', schema }, 404: 'Unknown, or in no live slot' },
  async handle(call) {
    const { database, chains, clock } = call.services.context;
    const withdrawal = await withdrawalInPath(call);
    const { slotId, laneId, asset } = withdrawal;
    const chain = chains.get(withdrawal.chain);
    const attempt = slotId && isInLiveSlot(withdrawal) && (await newestAttemptOf(database, slotId));
    if (!attempt || !chain || laneId === null) throw notFound('live slot for that withdrawal');

    const signed = (await findLane(database, laneId))?.backend === 'self' ? attempt.payload : null;
    const market = await chain.reader?.marketFee?.(asset, signed).catch(unlessUnanswered);
    const { coin, maxNetworkFee } = chain.settings;
    const show = (units?: bigint | null) => (units ? formatUnits(units, coin.decimals) : null);
    return ok({
      asset: coin.symbol,
      offered: show(attempt.maxFee),
      market: show(market),
      ceiling: show(maxNetworkFee),
      readAt: timeOf(clock.now()),
    });
  },
});
