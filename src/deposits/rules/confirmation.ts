import { fromUnits, sum } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import { amendDeposit, type Deposit, type DepositChange } from './deposit.ts';
import type { Sighting } from './sighting.ts';

export const REORGED: Reason = {
  code: 'transaction_reorged',
  message: 'A reorg removed its transaction, and the chain is final past that block without it',
};

export const BOOKED_BY_BALANCE: Reason = {
  code: 'booked_by_balance',
  message: "Its amount is in another deposit, which the address's balance showed first",
};

/** It has met the chain's finality, so its money is at its address. */
export function hasArrived({ status }: Deposit): boolean {
  return status !== 'CONFIRMING' && status !== 'VOID';
}

/**
 * What the chain's latest word makes of a deposit that has not arrived. A reorg may have run its
 * transaction again, in another block and with another result. Null if nothing has changed.
 */
export function followSighting(
  from: Deposit,
  sighting: Sighting,
  now: number,
): DepositChange | null {
  const amount = fromUnits(sighting.units, from.asset.decimals);
  // The thresholds were met with the amount that it had then.
  const aboveThreshold = from.aboveThreshold || (from.reportedBy !== null && amount > from.amount);
  const seen = { from: sighting.from, amount, height: sighting.height ?? null, aboveThreshold };
  const moveTo = (status: Deposit['status']): Deposit =>
    amendDeposit(from, { ...seen, status, reason: null }, now);
  if (sighting.confirmed) return { deposit: moveTo('SCREENING'), resume: true };
  // A node that stopped on the old fork still shows the old block.
  if (from.status === 'VOID') {
    return (seen.height ?? 0) > (from.height ?? 0)
      ? { deposit: moveTo('CONFIRMING'), resume: true }
      : null;
  }
  if (amount !== from.amount) return { deposit: moveTo('CONFIRMING') };
  return seen.height === from.height ? null : { deposit: { ...from, ...seen }, quiet: true };
}

/**
 * A deposit that has just arrived, with the user's smaller ones that wait at its address. They all
 * go to screening once they reach the minimum together, and until then it waits with them.
 */
export function applyMinimum(
  arrival: DepositChange,
  waiting: readonly Deposit[],
  minimum: bigint,
  now: number,
): [DepositChange, ...DepositChange[]] {
  const { deposit } = arrival;
  if (deposit.amount + sum(waiting.map(({ amount }) => amount)) < minimum) {
    return [{ ...arrival, deposit: { ...deposit, status: 'BELOW_MINIMUM' }, resume: false }];
  }
  return [arrival, ...waiting.map((one) => stopWaiting(one, deposit.chain, now))];
}

/** Sends one that was below the minimum to screening, under the name that its chain has by now. */
export function stopWaiting(from: Deposit, chain: string, now: number): DepositChange {
  return { deposit: amendDeposit(from, { status: 'SCREENING', chain }, now), resume: true };
}
