import { formatAmount, largest, smallest } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import type { Account, Posting, PostingKind } from '../../ledger/rules/postings.ts';
import type { Finding } from '../../payments/rules/reconciliation.ts';

/** One asset at one deposit address, by the books. Amounts are at the ledger's scale. */
export interface Holding {
  network: string;
  address: string;
  /** `COIN`, or a token's. */
  contract: string;
  asset: string;
  amount: bigint;
  /** The part that may be collected. Null after any change, until it is worked out again. */
  clean: bigint | null;
  /** Deposits that are not credited, and that an approver has had collected all the same. */
  waived: string[];
  /** What the chain last showed beyond `amount`. */
  surplus: bigint;
  /** Stays until an operator accepts it. */
  finding: Finding | null;
  /** Its collection, until `amount` has been brought up to date with how that ended. */
  collectionId: string | null;
  collectedHeight: number | null;
  /** How many of its collections have failed in a row. */
  failures: number;
  /** Why it is not being collected, and when that is tried again. */
  obstacle: Reason | null;
  retryAt: number | null;
  activeAt: number;
}

/** The coin's `contract`, where that is part of a key. */
export const COIN = '';

/** Unique on its network. */
export function keyOf({ address, contract }: Pick<Holding, 'address' | 'contract'>): string {
  return `${address} ${contract}`;
}

export interface HoldingChange {
  holding: Holding;
  postings: Posting[];
  finding?: Finding;
}

/** Whether money that leaves an address for no known wallet is a finding. */
interface Custody {
  chain: string;
  /** Sluice collects on its chain, so nobody is expected to move money elsewhere by hand. */
  strict: boolean;
}

/** Money that left an address by no collection of Sluice's. */
export interface Outflow {
  txHash: string;
  amount: bigint;
  to: 'fee' | 'house' | 'elsewhere';
}

/**
 * What reaches a hot wallet unannounced is booked there as an arrival, to `house:treasury`. So a
 * sweep is charged to that account, and the two cancel out in whichever order they are seen.
 */
export function withOutflow(
  from: Holding,
  { txHash, amount, to }: Outflow,
  custody: Custody,
): HoldingChange {
  // The rest was never on the books: it is the house's gas, or was there before Sluice looked.
  const taken = smallest([amount, largest([from.amount])]);
  if (to === 'fee') return move(from, 'network_fee', 'house:network_fees', -taken);
  if (to === 'house' || !custody.strict || taken === 0n) {
    return move(from, 'collection', 'house:treasury', -taken);
  }
  return writeOff(from, taken, custody, `Transaction ${txHash} took ${describe(from, amount)}`);
}

/** A balance on chain, in a block that has been scanned. */
export interface Position {
  balance: bigint;
  /** What is in the holding's `amount`, and arrived after that block. */
  depositedSince: bigint;
  /** For an address that Sluice did not make, at its first reading: all its deposits until then. */
  depositedBefore: bigint;
}

/** Brings a holding in line with the chain. Nothing has left it since the reading. */
export function withBalance(from: Holding, position: Position, custody: Custody): HoldingChange {
  const { balance, depositedSince, depositedBefore } = position;
  const books = from.amount - depositedSince;
  if (books > balance) {
    const missing = books - balance;
    if (!custody.strict) return move(from, 'adjustment', 'house:treasury', -missing);
    return writeOff(from, missing, custody, `${describe(from, missing)} is missing`);
  }
  // Format version 1 kept no holdings, so what its deposits have left there opens the books.
  const opening = largest([smallest([balance, depositedBefore]) - books]);
  const change = move(from, 'adjustment', 'external', opening);
  const surplus = balance - books - opening;
  if (surplus === change.holding.surplus) return change;
  return { ...change, holding: { ...change.holding, surplus, clean: null } };
}

/** Money arrived that no deposit explains. It is on no books, so it is never collected by itself. */
export function withSurplus(from: Holding, amount: bigint, chain: string): HoldingChange {
  const message = `${from.address} on ${chain} has ${describe(from, amount)} that no deposit explains`;
  return withFinding({ holding: from, postings: [] }, { code: 'deposit_surplus', message });
}

/** An approver takes on all that is there, whatever screening says and whoever sent it. */
export function withAllClean(from: Holding, notCredited: readonly string[]): HoldingChange {
  const { holding, postings } = move(from, 'adjustment', 'external', from.surplus);
  const waived = [...notCredited];
  return { holding: { ...holding, waived, clean: holding.amount, retryAt: null }, postings };
}

function writeOff(from: Holding, amount: bigint, { chain }: Custody, what: string): HoldingChange {
  const message = `${what} from deposit address ${from.address} on ${chain}`;
  const change = move(from, 'write_off', 'house:unexplained', -amount);
  return withFinding(change, { code: 'deposit_shortfall', message });
}

function withFinding(change: HoldingChange, finding: Finding): HoldingChange {
  return { ...change, finding, holding: { ...change.holding, finding } };
}

/** Adds `change` to the holding, from `other`. */
function move(from: Holding, kind: PostingKind, other: Account, change: bigint): HoldingChange {
  if (change === 0n) return { holding: from, postings: [] };
  const sides =
    change > 0n
      ? ({ debit: 'uncollected', credit: other, amount: change } as const)
      : ({ debit: other, credit: 'uncollected', amount: -change } as const);
  const { asset, network: address } = from;
  return {
    holding: { ...from, amount: from.amount + change, clean: null, surplus: 0n },
    postings: [{ kind, subject: null, asset, address, userId: null, laneId: null, ...sides }],
  };
}

function describe({ asset }: Holding, amount: bigint): string {
  return `${formatAmount(amount)} ${asset}`;
}
