import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import { payoutStatusesOf } from '../queries/payouts.ts';
import { findTravelRules } from '../queries/travel-rules.ts';
import { findUsers } from '../queries/users.ts';
import type { PolicyFacts } from '../rules/slow.ts';

/** Gives a way to look up what the policy needs to know of any of these held withdrawals. */
export async function findFacts(
  tx: Session,
  { chains, clock }: Context,
  withdrawals: readonly Withdrawal[],
): Promise<(withdrawal: Withdrawal) => PolicyFacts> {
  const ids = withdrawals.map(({ id }) => id);
  const userOf = await findUsers(
    tx,
    withdrawals.map(({ userId }) => userId),
  );
  const travelRules = await findTravelRules(tx, ids);
  const payouts = await payoutStatusesOf(tx, ids);
  return ({ id, userId, chain, createdAt }) => ({
    standing: userOf(userId).standing,
    hasTravelRule: travelRules.has(id),
    readable: chains.get(chain)?.reader !== undefined,
    payout: payouts.get(id),
    ageMs: Math.max(0, clock.now() - createdAt),
  });
}
