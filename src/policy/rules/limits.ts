import { formatAmount } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import type { Violation } from './instant.ts';
import type { Rules, UserLimits } from './policy.ts';

export const DAY_MS = 86_400_000;

/** The `userId` of an asset's outflow. No user has it. */
export const ALL_USERS = '';

/** What a user, or everyone, has withdrawn of an asset in the last day. */
export interface Usage {
  asset: string;
  userId: string;
  total: bigint;
}

export interface LimitCharge {
  userId: string;
  tier: string | null;
  asset: string;
  amount: bigint;
}

export function usageKey({ asset, userId }: Omit<Usage, 'total'>): string {
  return `${asset}\0${userId}`;
}

/** A tier that the asset does not name has the asset's own limits. */
export function limitsOf(
  rules: Rules,
  { asset, tier }: Pick<LimitCharge, 'asset' | 'tier'>,
): UserLimits | undefined {
  const limits = rules.limits.get(asset);
  return (tier === null ? undefined : limits?.tiers.get(tier)) ?? limits;
}

/** The usages that a charge adds to, and their limits. A user's counts under any tier, as tiers change. */
export function usagesOf(
  rules: Rules,
  charge: LimitCharge,
): { asset: string; userId: string; limit: bigint | null }[] {
  const { asset, userId } = charge;
  const limits = rules.limits.get(asset);
  if (!limits) return [];
  const daily = [limits, ...limits.tiers.values()].some(({ perDay }) => perDay !== null);
  return [
    ...(daily ? [{ asset, userId, limit: limitsOf(rules, charge)?.perDay ?? null }] : []),
    ...(limits.dailyOutflow === null
      ? []
      : [{ asset, userId: ALL_USERS, limit: limits.dailyOutflow }]),
  ];
}

/** The limits while one commit's requests draw on them in turn. */
export class LimitTracker {
  readonly #rules: Rules;
  readonly #usages: Map<string, Usage>;

  constructor(rules: Rules, usages: readonly Usage[]) {
    this.#rules = rules;
    this.#usages = new Map(usages.map((usage) => [usageKey(usage), { ...usage }]));
  }

  get usages(): Usage[] {
    return [...this.#usages.values()];
  }

  violationBy(charge: LimitCharge): Violation | null {
    const { asset, amount } = charge;
    const most = limitsOf(this.#rules, charge)?.perWithdrawal ?? null;
    if (most !== null && amount > most) {
      const message = `One withdrawal may be at most ${formatAmount(most)} ${asset}`;
      return { rule: 'perWithdrawal', reason: { code: 'above_limit', message } };
    }
    for (const { limit, ...whose } of usagesOf(this.#rules, charge)) {
      const { total } = this.#usage(whose);
      if (limit === null || total + amount <= limit) continue;
      if (whose.userId === ALL_USERS) {
        // The reason may reach an end user, who has no business knowing the house's figures.
        const message = `The daily cap on ${asset} leaving the gateway has no room for it`;
        return { rule: 'dailyOutflow', reason: { code: 'outflow_cap_reached', message } };
      }
      const left = formatAmount(limit > total ? limit - total : 0n);
      const message = `The limit is ${formatAmount(limit)} ${asset} in any 24 hours, and ${left} is left`;
      return { rule: 'perDay', reason: { code: 'daily_limit_reached', message } };
    }
    return null;
  }

  take(charge: LimitCharge): void {
    for (const whose of usagesOf(this.#rules, charge)) this.#usage(whose).total += charge.amount;
  }

  #usage(whose: Omit<Usage, 'total'>): Usage {
    const usage = this.#usages.get(usageKey(whose));
    invariant(usage, 'usage is read before it is drawn on');
    return usage;
  }
}
