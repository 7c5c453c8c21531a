import { z } from 'zod';
import { actionsOf, amount, orNull, reason, time, timeOf } from '../../http/fields.ts';
import type { Call } from '../../http/route.ts';
import { mayAct } from '../../http/scope.ts';
import { activeFreezes } from '../queries/freezes.ts';
import { latestPauses } from '../queries/lanes.ts';
import { listRecoveries } from '../queries/unexplained.ts';
import { isChainFrozen } from '../rules/freeze.ts';
import { HEALTHS, healthOf, type Lane, PAUSES, pausesOf, problemOf } from '../rules/lane.ts';
import { LANE_ACTIONS, possibleLaneActions } from '../rules/lane-actions.ts';
import { isUnknownAddress } from '../rules/wallet.ts';

const nonce = z.int().nullable();

export const laneSchema = z
  .object({
    id: z.string().meta({ example: 'ethereum:hot-1' }),
    chain: z.string(),
    chainId: z.int().nullable(),
    sourceAddress: z.string().meta({ description: 'Empty if its signer has never been opened.' }),
    backend: z.string(),
    status: z.enum(['ACTIVE', 'PAUSED']),
    health: z.enum(HEALTHS).meta({ description: '`UNAVAILABLE` and `DEGRADED`: see `problem`.' }),
    pausedBy: z.array(z.enum(PAUSES)),
    pause: z
      .object({ actor: z.string(), note: z.string().nullable(), at: time })
      .nullable()
      .meta({ description: 'While an operator has it paused: who, why and when.' }),
    frozen: z.boolean().meta({ description: 'Freezes cover every asset of its chain.' }),
    inRecovery: z.boolean().meta({ description: 'Its chain is, so it signs nothing.' }),
    stalledSince: time.nullable().meta({
      description:
        'All that it has sent since then has expired. It is `STUCK` until something lands.',
    }),
    problem: z.union([reason, z.null()]).meta({
      description:
        'Why it cannot work: it is not driven or checked, or cannot read or sign. It clears by itself.',
    }),
    confirmedNonce: nonce.meta({ description: 'The highest nonce that is in a block.' }),
    nextReservedNonce: nonce.meta({ description: 'The nonce that the next slot will take.' }),
    oldestPendingNonce: nonce,
    oldestPendingAgeSeconds: z.int().nullable(),
    replacementAttempts: z.int(),
    inFlight: z.int().meta({ description: 'Slots that are sent and not yet in a block.' }),
    balances: z.array(z.object({ asset: z.string(), balance: amount, spendable: amount })),
    lastReconciledAt: time.nullable(),
    actions: actionsOf(LANE_ACTIONS),
  })
  .meta({ id: 'Lane' });

export async function showLanes(
  { services, caller }: Pick<Call, 'services' | 'caller'>,
  lanes: readonly Lane[],
): Promise<z.output<typeof laneSchema>[]> {
  const { database, chains, clock } = services.context;
  const paused = lanes.filter(({ pausedByOperator }) => pausedByOperator).map(({ label }) => label);
  const pauses = await latestPauses(database, paused);
  const freezes = await activeFreezes(database);
  const recoveries = await listRecoveries(database);

  return lanes.map((lane) => {
    const problem = problemOf(lane);
    const { confirmedNonce, oldestPendingNonce, oldestPendingAt, stalled, lapsedSince } =
      lane.condition;
    const pausedBy = pausesOf(lane);
    const pause = pauses.find(({ label }) => label === lane.label);
    const recovering = recoveries.flatMap(({ chain, laneId }) =>
      chain === lane.chain ? laneId : [],
    );
    return {
      id: lane.label,
      chain: lane.chain,
      chainId: chains.get(lane.chain)?.chainId ?? null,
      sourceAddress: isUnknownAddress(lane.address) ? '' : lane.address,
      backend: lane.backend,
      status: pausedBy.length > 0 ? 'PAUSED' : 'ACTIVE',
      health: healthOf({ ...lane, problem }),
      pausedBy,
      pause: pause ? { actor: pause.actor, note: pause.note, at: pause.at.toISOString() } : null,
      frozen: isChainFrozen(freezes, chains.get(lane.chain)?.settings),
      inRecovery: recovering.length > 0,
      stalledSince: stalled && lapsedSince ? timeOf(lapsedSince) : null,
      problem,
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
      actions: mayAct(caller, ['operator']) ? possibleLaneActions(lane, recovering) : [],
    };
  });
}
