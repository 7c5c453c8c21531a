import type { Movement, MovementControl } from '../../ledger/rules/movement.ts';
import type { MovementRules } from './policy.ts';

/** What one key has credited, or debited, of an asset in the last day with no approver. */
export interface MovementUsage {
  maker: string;
  kind: string;
  asset: string;
  total: bigint;
}

export function movementUsageKey({ maker, kind, asset }: Omit<MovementUsage, 'total'>): string {
  return `${kind} ${asset} ${maker}`;
}

/** The thresholds while one commit's movements draw on them in turn. It adds to `usages`. */
export function movementControl(
  rules: MovementRules,
  usages: readonly MovementUsage[],
): MovementControl {
  const byKey = new Map(usages.map((usage) => [movementUsageKey(usage), usage]));
  return {
    noteRequired: rules.noteRequired,
    admit({ createdBy: maker, kind, asset, amount }: Movement): number {
      if (amount > (rules.above.get(asset) ?? amount)) return rules.quorum;
      const usage = byKey.get(movementUsageKey({ maker, kind, asset }));
      const perDay = rules.perDay.get(asset);
      if (!usage || perDay === undefined) return 0;
      if (usage.total + amount > perDay) return rules.quorum;
      usage.total += amount;
      return 0;
    },
  };
}
