import type { Reason } from './errors.ts';
import type { Asset, Destination } from './payment.ts';

/** A chain's `collect` section. The seed is kept apart, since only a worker may read it. */
export interface CollectSettings {
  /** The name of the wallet that receives the money and pays the fees. */
  wallet: string;
  /** At the ledger's scale: the most coin that collecting a token may cost for each `collectAbove`. */
  maxFee: bigint | null;
  /** The `collectKeys` that the wallet's family or provider declared. */
  options: Readonly<Record<string, unknown>>;
}

/**
 * Makes the deposit addresses that one wallet can collect from. The collecting itself is done by
 * that wallet's sender, as a `Payment` with a `source`. Opening one does no I/O, calls may overlap,
 * and a method that cannot answer throws a `BackendError`.
 */
export interface Collector {
  /** An address's coin can be collected only whole, and its tokens only while it holds no coin. */
  readonly coinFirst?: true;
  /** An address pays for its own collections: for its coin's, out of the amount. */
  readonly addressPaysFee?: true;
  /** The wallet spends from its addresses as they are, so there is nothing to collect. */
  readonly inWallet?: true;

  /**
   * One canonical address for each `depositSalt`, in order, and the same one at every call. Where
   * Sluice derives them, it makes no call.
   */
  makeAddresses(salts: readonly string[]): Promise<Destination[]>;

  /**
   * Why money at its addresses could not be collected, so that none is given out. Null if it could,
   * even if the sender has upkeep to do first. Its caller keeps the answer for a while.
   */
  obstacle(): Promise<Reason | null>;

  /** About how much native coin collecting from one address takes now. Must be cached. */
  quote(asset: Asset): Promise<bigint>;

  /** The least coin that an address may be left with, unless it is emptied. Must be cached. */
  minimumBalance?(): Promise<bigint>;
}
