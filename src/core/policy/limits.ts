import { formatAmount } from '../amount.ts';
import { invariant } from '../errors.ts';
import type { Breach } from './instant.ts';
import type { Rules, UserLimits } from './policy.ts';

export const DAY_MS = 86_400_000;

/** The `userId` of an asset's outflow. No user has it. */
export const EVERYONE = '';

/** What a user, or everyone, has withdrawn of an asset in the last day. */
export interface Usage {
  asset: string;
  userId: string;
  total: bigint;
}

export interface Draw {
  userId: string;
  tier: string | null;
  asset: string;
  amount: bigint;
}

export function usageKey({ asset, userId }: Omit<Usage, 'total'>): string {
  return `${asset}\0${userId}`;
}

/** A tier that the asset does not name has the asset's own limits. */
function limitsOf(rules: Rules, { asset, tier }: Draw): UserLimits | undefined {
  const limits = rules.limits.get(asset);
  return (tier === null ? undefined : limits?.tiers.get(tier)) ?? limits;
}

/** The usages that a draw adds to, and their limits. A user's counts under any tier, as tiers change. */
export function usagesOf(
  rules: Rules,
  draw: Draw,
): { asset: string; userId: string; limit: bigint | null }[] {
  const { asset, userId } = draw;
  const limits = rules.limits.get(asset);
  if (!limits) return [];
  const daily = [limits, ...limits.tiers.values()].some(({ perDay }) => perDay !== null);
  return [
    ...(daily ? [{ asset, userId, limit: limitsOf(rules, draw)?.perDay ?? null }] : []),
    ...(limits.dailyOutflow === null
      ? []
      : [{ asset, userId: EVERYONE, limit: limits.dailyOutflow }]),
  ];
}

/** The limits while one commit's requests draw on them in turn. */
export class Allowance {
  readonly #rules: Rules;
  readonly #usages: Map<string, Usage>;

  constructor(rules: Rules, usages: readonly Usage[]) {
    this.#rules = rules;
    this.#usages = new Map(usages.map((usage) => [usageKey(usage), { ...usage }]));
  }

  get usages(): Usage[] {
    return [...this.#usages.values()];
  }

  breachBy(draw: Draw): Breach | null {
    const { asset, amount } = draw;
    const most = limitsOf(this.#rules, draw)?.perWithdrawal ?? null;
    if (most !== null && amount > most) {
      const message = `One withdrawal may be at most ${formatAmount(most)} ${asset}`;
      return { rule: 'perWithdrawal', reason: { code: 'above_limit', message } };
    }
    for (const { limit, ...whose } of usagesOf(this.#rules, draw)) {
      const { total } = this.#usage(whose);
      if (limit === null || total + amount <= limit) continue;
      if (whose.userId === EVERYONE) {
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

  take(draw: Draw): void {
    for (const whose of usagesOf(this.#rules, draw)) this.#usage(whose).total += draw.amount;
  }

  #usage(whose: Omit<Usage, 'total'>): Usage {
    const usage = this.#usages.get(usageKey(whose));
    invariant(usage, 'usage is read before it is drawn on');
    return usage;
  }
}
