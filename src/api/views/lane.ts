import { z } from 'zod';
import { HEALTHS, type Lane, PAUSES, pausesOf } from '../../core/lane.ts';
import type { Context } from '../../engine/context.ts';
import { amount, orNull, reason, time, timeOf } from '../fields.ts';

const nonce = z.int().nullable();

export const laneSchema = z
  .object({
    id: z.string().meta({ example: 'ethereum:hot-1' }),
    chain: z.string(),
    chainId: z.int().nullable(),
    sourceAddress: z.string(),
    backend: z.string(),
    status: z.enum(['ACTIVE', 'PAUSED']),
    health: z.enum(HEALTHS),
    pausedBy: z.array(z.enum(PAUSES)),
    problem: z.union([reason, z.null()]).meta({
      description: 'Why it could not be checked, or its wallet read. It clears by itself.',
    }),
    confirmedNonce: nonce.meta({ description: 'The highest nonce that is in a block.' }),
    nextReservedNonce: nonce.meta({ description: 'The nonce that the next slot will take.' }),
    oldestPendingNonce: nonce,
    oldestPendingAgeSeconds: z.int().nullable(),
    replacementAttempts: z.int(),
    inFlight: z.int().meta({ description: 'Slots that are sent and not yet in a block.' }),
    balances: z.array(z.object({ asset: z.string(), balance: amount, spendable: amount })),
    lastReconciledAt: time.nullable(),
  })
  .meta({ id: 'Lane' });

export function showLane({ chains, clock }: Context, lane: Lane): z.output<typeof laneSchema> {
  const { health, confirmedNonce, oldestPendingNonce, oldestPendingAt } = lane.condition;
  const pausedBy = pausesOf(lane);
  return {
    id: lane.label,
    chain: lane.chain,
    chainId: chains.get(lane.chain)?.chainId ?? null,
    sourceAddress: lane.address,
    backend: lane.backend,
    status: pausedBy.length > 0 ? 'PAUSED' : 'ACTIVE',
    health,
    pausedBy,
    problem: lane.problem,
    confirmedNonce,
    nextReservedNonce: lane.nextNonce,
    oldestPendingNonce,
    oldestPendingAgeSeconds: orNull(oldestPendingAt, (at) =>
      Math.max(0, Math.floor((clock.now() - at) / 1000)),
    ),
    replacementAttempts: lane.condition.replacementAttempts,
    inFlight: lane.condition.inFlight,
    balances: Object.entries(lane.funds).map(([asset, funds]) => ({ asset, ...funds })),
    lastReconciledAt: orNull(lane.reconciledAt, timeOf),
  };
}
