import { formatAmount, parseAmount } from '../../core/amount.ts';
import type { Posting } from '../../ledger/rules/postings.ts';
import type { WriteOff } from './lane.ts';

/** Something that reconciliation could not explain. */
export type Finding = { code: FindingCode; message: string; lane?: string };

export const FINDING_CODES = [
  'balance_mismatch',
  'hold_mismatch',
  'wallet_shortfall',
  'unexplained_transaction',
  'nonce_behind',
  'lane_unreachable',
  'cold_unreachable',
  'low_cover',
  'wallet_removed',
  'deposit_shortfall',
  'deposit_surplus',
] as const;
type FindingCode = (typeof FINDING_CODES)[number];

/** One asset of one wallet, at the ledger's scale. */
export interface Position {
  /** On chain, at the pinned height. */
  balance: bigint;
  books: bigint;
  /** Booked as spent, but perhaps not yet gone at the pinned height. */
  bookedEarly: bigint;
  /** The most that live slots could have taken without being booked yet. */
  exposure: bigint;
  /** Booked as collected, but perhaps not yet there at the pinned height. */
  collectedEarly?: bigint;
  /** The most that live slots could have collected without being booked yet. */
  collecting?: bigint;
}

/**
 * What certainly arrived (positive) or certainly left without explanation (negative). While slots
 * are in flight the books give a range, and only what lies outside it counts.
 */
export function discrepancyOf(position: Position): bigint {
  const { balance, books, bookedEarly, exposure, collectedEarly = 0n, collecting = 0n } = position;
  const most = books + bookedEarly + collecting;
  const least = books - exposure - collectedEarly;
  if (balance > most) return balance - most;
  return balance < least ? balance - least : 0n;
}

export function writeOffsOf(shortfalls: readonly Posting[]): WriteOff[] {
  return shortfalls.map(({ asset, amount }) => ({ asset, amount: formatAmount(amount) }));
}

/** Whether an operator who agreed to `expected` has agreed to all of these. */
export function isExpected(shortfalls: readonly Posting[], expected: readonly WriteOff[]): boolean {
  return shortfalls.every(({ asset, amount }) =>
    expected.some((one) => one.asset === asset && parseAmount(one.amount) === amount),
  );
}
