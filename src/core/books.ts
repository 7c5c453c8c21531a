/** Something that reconciliation could not explain. */
export type Finding = { code: FindingCode; message: string; lane?: string };

export const FINDING_CODES = [
  'balance_mismatch',
  'hold_mismatch',
  'wallet_shortfall',
  'unexplained_transaction',
  'nonce_behind',
  'lane_unreachable',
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
}

/**
 * What certainly arrived (positive) or certainly left without explanation (negative). While slots
 * are in flight the books give a range, and only what lies outside it counts.
 */
export function discrepancyOf({ balance, books, bookedEarly, exposure }: Position): bigint {
  const most = books + bookedEarly;
  const least = books - exposure;
  if (balance > most) return balance - most;
  return balance < least ? balance - least : 0n;
}
