import type { Session } from '../../db/database.ts';
import { DAY_MS } from '../../policy/rules/limits.ts';
import { exceedsThreshold } from '../../policy/rules/movements.ts';
import { userAt } from '../queries/addresses.ts';
import { lockBelievedTotal } from '../queries/deposits.ts';
import type { Deposit } from '../rules/deposit.ts';
import type { Reporter } from '../rules/sighting.ts';

// A chain or a provider shows that a transfer happened, and a registration says whose it is. A
// report that stands in for either is as good as a credit, so it meets a credit's thresholds.

export async function applyThresholds(
  tx: Session,
  { thresholds, signoff }: Reporter,
  deposit: Deposit,
  now: number,
): Promise<Deposit> {
  if (!thresholds || !signoff || deposit.reportedBy !== null) return deposit;
  const [asset, amount] = [deposit.asset.symbol, deposit.amount];
  const believed = thresholds.perDay.has(asset)
    ? await lockBelievedTotal(tx, asset, now - DAY_MS)
    : undefined;
  const aboveThreshold = exceedsThreshold(thresholds, { asset, amount }, believed);
  return { ...deposit, reportedBy: signoff.actor, aboveThreshold };
}

/** Once Sluice has seen it for itself at its user's address, it leaves the day's total. */
export async function clearIfBorneOut(
  tx: Session,
  { name }: Reporter,
  deposit: Deposit,
): Promise<Deposit> {
  const { reportedBy, aboveThreshold, network, userId } = deposit;
  if (name === 'api' || reportedBy === null || aboveThreshold || userId === null) return deposit;
  const borneOut = (await userAt(tx, network, deposit)) === userId;
  return borneOut ? { ...deposit, reportedBy: null } : deposit;
}
