import type { Reason } from '../../core/errors.ts';
import type { Session } from '../../db/database.ts';
import { DAY_MS } from '../../policy/rules/limits.ts';
import { exceedsThreshold } from '../../policy/rules/movements.ts';
import { lockBelievedTotal } from '../queries/deposits.ts';
import type { Deposit } from '../rules/deposit.ts';
import type { Reporter } from '../rules/sighting.ts';

const ABOVE_THRESHOLD: Reason = {
  code: 'transfer_unverified',
  message: 'Only a report shows it, and it is above a threshold of policy.movements',
};

/** A report that no chain can confirm is as good as a credit, so it meets a credit's thresholds. */
export async function holdIfAboveThreshold(
  tx: Session,
  { thresholds, signoff }: Reporter,
  deposit: Deposit,
): Promise<Deposit> {
  if (!thresholds) return deposit;
  const { amount, createdAt } = deposit;
  const asset = deposit.asset.symbol;
  const believed = thresholds.perDay.has(asset)
    ? await lockBelievedTotal(tx, asset, createdAt - DAY_MS)
    : 0n;
  if (!exceedsThreshold(thresholds, { asset, amount }, believed)) return deposit;
  return { ...deposit, reason: ABOVE_THRESHOLD, reportedBy: signoff?.actor ?? null };
}
