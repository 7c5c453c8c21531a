import type { Reason } from '../../core/errors.ts';
import type { Session } from '../../db/database.ts';
import { DAY_MS } from '../../policy/rules/limits.ts';
import type { MovementRules } from '../../policy/rules/policy.ts';
import { lockBelievedTotal } from '../queries/deposits.ts';
import type { Deposit } from '../rules/deposit.ts';

const ABOVE_THRESHOLD: Reason = {
  code: 'transfer_unverified',
  message: 'Only a report shows it, and it is above a threshold of policy.movements',
};

/**
 * A report that no chain can confirm is as good as a credit, so it meets a credit's thresholds.
 * Returns why the deposit must wait for an approver, if it must.
 */
export async function holdIfAboveThreshold(
  tx: Session,
  { above, perDay }: MovementRules,
  { asset: { symbol }, amount, createdAt }: Deposit,
): Promise<Reason | null> {
  if (amount > (above.get(symbol) ?? amount)) return ABOVE_THRESHOLD;
  const most = perDay.get(symbol);
  if (most === undefined) return null;
  const believed = await lockBelievedTotal(tx, symbol, createdAt - DAY_MS);
  return believed + amount > most ? ABOVE_THRESHOLD : null;
}
