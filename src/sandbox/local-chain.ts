import type { Faults } from './faults.ts';

/** A chain on loopback that a real SDK reaches over HTTP. Money is in base units. */
export interface LocalChain {
  /** The chain's section of a config, less `wallets`. Scalars are text, as the loader sees them. */
  readonly config: Readonly<Record<string, unknown>>;
  /** The symbols of its two assets. */
  readonly coin: string;
  readonly token: string;
  /** What happens to the calls that reach its endpoint. */
  readonly faults: Faults;

  /** An empty wallet. */
  newWallet(): Promise<LocalWallet>;
  /** An address that has never been used. */
  newAddress(): string;
  /** Resolves once the money is there, finally. */
  fund(address: string, symbol: string, units: bigint): Promise<void>;
  /** The truth, whatever the faults. */
  balanceOf(address: string, symbol: string): Promise<bigint>;
  /** Pays from outside Sluice, as a provider or a depositor would. Resolves with the hash. */
  pay(from: LocalWallet, payment: LocalPayment): Promise<string>;
  /** While held, transactions are accepted and not included. */
  hold(held: boolean): void;
  /** Forgets every transaction that is not included yet. */
  evict(): void;
  close(): Promise<void>;
}

export interface LocalWallet {
  address: string;
  /** As the `key` signer takes it. */
  key: string;
}

export interface LocalPayment {
  to: string;
  symbol: string;
  units: bigint;
  memo?: string;
}
