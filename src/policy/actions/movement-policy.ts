import type { Reason } from '../../core/errors.ts';
import type { Session } from '../../db/database.ts';
import type { MovementControl, MovementRequest } from '../../ledger/rules/movement.ts';
import { lockMovementUsages, saveMovementUsages } from '../queries/movement-usages.ts';
import { movementControl } from '../rules/movements.ts';
import type { MovementRules } from '../rules/policy.ts';

/** The policy's part in one commit's credits and debits. Call it before any balance is locked. */
export async function lockMovementPolicy(
  tx: Session,
  rules: MovementRules,
  items: readonly { request: MovementRequest; amount: bigint | Reason }[],
  times: { now: number; startedAt: number },
): Promise<{ control: MovementControl; save(): Promise<void> }> {
  const wanted = items.flatMap(({ request: { actor: maker, kind, asset }, amount: total }) => {
    const perDay = rules.perDay.get(asset);
    return perDay !== undefined && typeof total === 'bigint'
      ? [{ maker, kind, asset, total, perDay }]
      : [];
  });
  const usages = await lockMovementUsages(tx, wanted, times);
  return { control: movementControl(rules, usages), save: () => saveMovementUsages(tx, usages) };
}
