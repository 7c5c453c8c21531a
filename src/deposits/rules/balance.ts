import type { Chain } from '../../core/chain.ts';
import { deriveId } from '../../core/ids.ts';
import type { Deposit } from './deposit.ts';
import { newDeposit } from './sighting.ts';

/** One asset at one address, between two readings. Amounts are at the ledger's scale. */
export interface BalanceChange {
  address: string;
  /** Sluice made the address, so it held nothing before Sluice knew of it. */
  made: boolean;
  /** The earlier reading. Null for the first, when the sums cover all that Sluice knows. */
  since: { height: number; balance: bigint } | null;
  balance: bigint;
  /** As the scan saw it, less the gas that the house sent. */
  spent: bigint;
  /** By the deposits on its books. */
  deposited: bigint;
}

/** What arrived that no deposit explains. A shortfall is found against the address's holding. */
export function surplusOf({ since, balance, spent, deposited }: BalanceChange): bigint {
  const surplus = balance - (since?.balance ?? 0n) + spent - deposited;
  return surplus > 0n ? surplus : 0n;
}

export interface Surplus {
  address: string;
  userId: string | null;
  sinceHeight: number;
  height: number;
  amount: bigint;
  /** All that was found this way at the address before. */
  foundBefore: bigint;
}

/**
 * A deposit that only a balance shows has no transaction and no sender. Its id comes from the
 * running total, since a restored database would find the same money between other heights.
 */
export function depositOfSurplus(
  namespace: string,
  chain: Chain,
  { address, userId, sinceHeight, height, amount, foundBefore }: Surplus,
  now: number,
): Deposit {
  const { symbol, decimals, contract } = chain.settings.coin;
  const total = `${foundBefore + amount}`;
  const groupId = deriveId(namespace, 'deposit', chain.network, 'balance', address, total);
  const reporter = { name: 'balance', chain, asset: { symbol, decimals, contract } };
  const transfer = { from: null, to: address, memo: null, contract, units: 0n };
  const sighting = { ...transfer, txHash: `balance-${height}`, index: null, confirmed: true };
  return {
    ...newDeposit(reporter, sighting, { groupId, userId }, now),
    amount,
    height,
    sinceHeight,
  };
}

/**
 * Where a cursor's unbroken run of comparable blocks begins. Format version 1 knows only cursors that
 * are a height, and moves nothing else in the row, so it leaves the cursor beyond the run's end.
 */
export function comparableStartOf(cursor: {
  position: unknown;
  comparableFrom: number | null;
  comparableTo: number | null;
}): number | null {
  const { position, comparableFrom, comparableTo } = cursor;
  return typeof position === 'number' && position > (comparableTo ?? -1)
    ? position
    : comparableFrom;
}

/** The heights between which an address's balance has been compared with its books. */
export interface Compared {
  firstHeight: number | null;
  height: number | null;
}

/** What the comparisons say of a block. `compared` is undefined for an address that is not watched. */
export function coverageOf(
  compared: Compared | undefined,
  height: number,
): 'to_come' | 'covered' | 'never' {
  if (!compared) return 'never';
  if (compared.firstHeight === null || compared.height === null) return 'to_come';
  if (height > compared.height) return 'to_come';
  return height > compared.firstHeight ? 'covered' : 'never';
}

/**
 * One from each list in turn, and each address once. A reader may answer for only the first few, and
 * busy addresses must not keep the rest from being read.
 */
export function inTurns(active: readonly string[], oldest: readonly string[]): string[] {
  const turns = Array.from({ length: Math.max(active.length, oldest.length) }, (_, at) => [
    ...active.slice(at, at + 1),
    ...oldest.slice(at, at + 1),
  ]);
  return [...new Set(turns.flat())];
}
