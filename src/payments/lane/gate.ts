import type { AttemptKind, Obstacle } from '../../core/sender.ts';
import type { Session } from '../../db/database.ts';
import { lockGateFacts } from '../queries/gate.ts';
import { type Gate, obstacleTo } from '../rules/gate.ts';
import type { Lane } from '../rules/lane.ts';
import type { Slot } from '../rules/slot.ts';
import type { LeasedLane } from './leased-lane.ts';

export function gateOf(
  { wallet, context }: LeasedLane,
  { pausedByOperator }: Pick<Lane, 'pausedByOperator'>,
): Gate {
  return { chain: wallet.chain, blocks: context.blocks, pausedByOperator };
}

/** By slot id, for those that may not go. A slot is held by any one of its withdrawals. */
export async function obstaclesTo(
  session: Session,
  gate: Gate,
  attempts: readonly { slot: Slot; kind: AttemptKind; byOperator: boolean }[],
): Promise<Map<string, Obstacle>> {
  const ids = attempts.flatMap(({ slot }) => slot.withdrawals.map(({ id }) => id));
  const gateFactsById = await lockGateFacts(session, ids, 'wait');
  const obstacles = new Map<string, Obstacle>();
  for (const { slot, ...attempt } of attempts) {
    for (const withdrawal of slot.withdrawals) {
      const gateFacts = gateFactsById.get(withdrawal.id);
      const obstacle = gateFacts && obstacleTo(attempt, withdrawal, gateFacts, gate);
      if (obstacle) obstacles.set(slot.id, obstacle);
    }
  }
  return obstacles;
}
