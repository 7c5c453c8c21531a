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
