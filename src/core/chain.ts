import type { Reason } from './errors.ts';
import type { Asset, Destination, Transfer } from './payment.ts';
import type { AnySender } from './sender.ts';
import type { Curve, Signer } from './signer.ts';

/** The keys of a chain's config that mean the same on every family. */
export interface ChainSettings {
  id: string;
  family: string;
  /** Empty on a chain that only a provider can reach. A URL may hold a credential. */
  rpc: string[];
  backend: string[];
  finality: 'finalized' | number;
  pollIntervalMs: number;
  window: number;
  stuckAfterMs: number;
  autoBoost: boolean;
  reconcileIntervalMs: number;
  keepFeeOnFailure: boolean;
  /** How long a withdrawal that no wallet can fund waits before one wallet saves up for it. */
  saveUpAfterMs: number;
  /** A link to a transaction, with `{txHash}` in it. */
  explorer: string | null;
  /** In the native coin's base units. Null only where no wallet is self-managed. */
  maxNetworkFee: bigint | null;
  /** By symbol. Contracts are in their canonical spelling. */
  assets: ReadonlyMap<string, AssetSettings>;
  /** The asset without a contract. */
  coin: AssetSettings;
}

export interface AssetSettings extends Asset {
  /** At the ledger's scale. */
  fee: bigint;
  minimum: bigint;
  /** What each provider, by its name in the config, calls this asset. */
  refs: Readonly<Record<string, string>>;
}

/** One network. Opening it does no I/O, so a gateway starts while its chains are down. */
export interface Chain {
  readonly settings: ChainSettings;
  /** The same whatever the config calls the chain, such as `evm:1`. */
  readonly network: string;
  /** The network's own number, where it has one. */
  readonly chainId: number | null;
  readonly memo: 'none' | 'optional' | 'required';

  /** Checks form alone, with no I/O. Refuses with `invalid_address` or `invalid_memo`. */
  parseDestination(address: string, memo: string | null): ParsedDestination | { refused: Reason };
  /** The canonical address, where a spelling can name an account and yet be refused for paying. */
  canonicalOf?(address: string): string | undefined;

  /** Absent where Sluice has no endpoint of its own. */
  readonly reader?: ChainReader;
  /** Absent where only a provider can pay. */
  readonly selfManaged?: SelfManaged;
}

export interface ParsedDestination extends Destination {
  /** Equal for every spelling of one account. */
  canonical: string;
}

export interface SelfManaged {
  readonly curve: Curve;
  /** The 32-byte secret in any form that the chain's own wallets export. Never echoes the text. */
  parseKey(text: string): Promise<Uint8Array>;
  /** `options` holds the wallet keys that the family declared. No I/O. */
  openSender(signer: Signer, options: Readonly<Record<string, unknown>>): AnySender;
}

/** Reads that need no key. They serve provider lanes, reviews, policy and deposits. */
export interface ChainReader {
  /** Proves each endpoint's network, and then the assets. */
  check(): Promise<void>;
  /** Proves each token's decimals, for which one working endpoint is enough. */
  checkAssets(): Promise<void>;
  /** `Balances.maxRent`, for a wallet whose balance comes from a provider. */
  maxRent?(): Promise<bigint>;
  endpoints(): EndpointHealth[];
  /** What one transaction credited to one account. */
  receipt(query: ReceiptQuery): Promise<Receipt>;
  /** Whether code, and not a key, controls the account. */
  isContract(address: string): Promise<boolean>;
  /** Reads the next few final blocks for what reached watched accounts. */
  scan?(query: ScanQuery): Promise<Scan>;
}

export interface ScanQuery {
  /** The last answer's `nextHeight`. Null starts at the newest final block. */
  fromHeight: number | null;
  /** Which of these canonical addresses are watched. */
  watched(addresses: readonly string[]): Promise<ReadonlySet<string>>;
}

export interface Scan {
  /** `index` is the same as in a `Receipt`. */
  transfers: (Transfer & { txHash: string; index: number })[];
  nextHeight: number;
  /** There are final blocks left to read: call again with `nextHeight`. */
  more: boolean;
}

export interface ReceiptQuery {
  txHash: string;
  recipient: string;
  asset: Asset;
  /** The paying wallet, where it is known. */
  source?: string;
}

export type Receipt =
  | { state: 'unseen' | 'pending' }
  | {
      /** `confirmed` meets the chain's `finality`; `final` is its strongest finality. */
      state: 'included' | 'confirmed' | 'final';
      height: number;
      /** The one name that it goes by, on a chain where a transfer can be found under several. */
      canonicalHash?: string;
      succeeded: boolean;
      /** Who paid the network, and how much. A contract wallet's fee is often not its own. */
      feePayer: string;
      networkFee: bigint;
      /** Its place in the payer's order, on a chain where one transaction excludes another. */
      nonce: number | null;
      /** What reached the recipient in that asset. `index` is its stable place in the transaction. */
      transfers: (Transfer & { index: number })[];
    };

export interface EndpointHealth {
  /** Its place in the config and its host, never its path or credentials. */
  name: string;
  healthy: boolean;
}
