import type { Session } from '../../db/database.ts';
import { DAY_MS } from '../../policy/rules/limits.ts';
import { exceedsThreshold } from '../../policy/rules/movements.ts';
import { lockBelievedTotal } from '../queries/deposits.ts';
import type { Deposit } from '../rules/deposit.ts';
import type { Reporter } from '../rules/sighting.ts';

/**
 * A chain can show that a transfer happened, and a registration that its address is Sluice's. A
 * report that lacks either is as good as a credit, so it meets a credit's thresholds.
 */
export async function applyThresholds(
  tx: Session,
  { chain, thresholds, signoff }: Reporter,
  deposit: Deposit,
  { registered }: { registered: boolean },
): Promise<Deposit> {
  if (!thresholds || !signoff || (chain.reader && registered)) return deposit;
  const { amount, createdAt } = deposit;
  const asset = deposit.asset.symbol;
  const believed = thresholds.perDay.has(asset)
    ? await lockBelievedTotal(tx, asset, createdAt - DAY_MS)
    : undefined;
  const aboveThreshold = exceedsThreshold(thresholds, { asset, amount }, believed);
  return { ...deposit, reportedBy: signoff.actor, aboveThreshold };
}
