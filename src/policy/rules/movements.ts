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

/** `used` is what has passed in the last day with no approver. Without it, only `above` counts. */
export function exceedsThreshold(
  { above, perDay }: MovementRules,
  { asset, amount }: Pick<Movement, 'asset' | 'amount'>,
  used: bigint | undefined,
): boolean {
  if (amount > (above.get(asset) ?? amount)) return true;
  const most = perDay.get(asset);
  return used !== undefined && most !== undefined && used + amount > most;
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
      const usage = byKey.get(movementUsageKey({ maker, kind, asset }));
      if (exceedsThreshold(rules, { asset, amount }, usage?.total)) return rules.quorum;
      if (usage) usage.total += amount;
      return 0;
    },
  };
}
