import type { JsonObject } from './json.ts';

export interface Asset {
  symbol: string;
  decimals: number;
  /** A token's contract, mint, jetton master or coin type. Null for the native coin. */
  contract: string | null;
}

export interface Destination {
  /** As it will be paid and shown. It keeps whatever the spelling says about how to pay. */
  address: string;
  memo: string | null;
}

/** What a sender is asked to deliver: one withdrawal, in one of its slots. */
export interface Payment {
  withdrawalId: string;
  /**
   * Names this withdrawal in this slot, the same after any restore: at most 40 of [a-z0-9-].
   * It is the provider's idempotency id, and goes on chain where the chain has room for it.
   */
  reference: string;
  asset: Asset;
  units: bigint;
  destination: Destination;
  /** It may share its transaction with no other payment. */
  alone?: true;
  /**
   * Makes it a collection: exactly `units` leave this address, and the wallet pays only the fee.
   * Where the address pays it (`Collector.addressPaysFee`), at most `units` of coin leave, fee and all.
   */
  source?: Source;
  /** When it is being tried again: the proof that its last slot did not pay, as its sender gave it. */
  lastProof?: JsonObject;
  /** Only in `send`, for a sender that takes it. A secret: never stored, logged or shown. */
  travelRule?: JsonObject;
}

/** A deposit address that a `Collector` made. */
export interface Source {
  /** Canonical. */
  address: string;
  /** The `depositSalt` that it was made from. */
  salt: string;
}

/** Value that moved on a chain or at a provider. */
export interface Transfer {
  /** Canonical addresses. `from` is null when it cannot be known. */
  from: string | null;
  to: string;
  /** Spelt as in `ChainSettings.assets`. Null for the native coin. */
  contract: string | null;
  units: bigint;
  memo: string | null;
}

/** Names one transfer on a network, in the words of the chain's `Receipt`. */
export type TransferId = {
  /** The receipt's `canonicalHash`, where it has one. */
  txHash: string;
  /** Its place in the transaction. Null where the chain cannot be read. */
  index: number | null;
};
