import type { BatchSettings } from './batch.ts';
import type { Collector, CollectSettings } from './collector.ts';
import type { Reason } from './errors.ts';
import type { Json } from './json.ts';
import type { Asset, Destination, Transfer } from './payment.ts';
import type { AnySender, AssetFaults } from './sender.ts';
import type { Curve, Signer } from './signer.ts';
import type { UnsignedVerifier } from './unsigned.ts';

/** The keys of a chain's config that mean the same on every family. */
export interface ChainSettings {
  id: string;
  family: string;
  /** Empty on a chain that only a provider can reach. */
  rpc: EndpointConfig[];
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
  /** Whether Sluice reads the chain for deposits, where it can. */
  scan: boolean;
  /** As written. Beside the lanes, the addresses from which the house sends gas. */
  gasWallets: string[];
  /** A link to a transaction, with `{txHash}` in it. */
  explorer: string | null;
  /** In the native coin's base units. Null only where no wallet is self-managed. */
  maxNetworkFee: bigint | null;
  /** Null where each payment has a transaction of its own, unless its family always batches. */
  batch: BatchSettings | null;
  /** Null where Sluice makes no deposit address. */
  collect: CollectSettings | null;
  /** By symbol. Contracts are in their canonical spelling. */
  assets: ReadonlyMap<string, AssetSettings>;
  /** The asset without a contract. */
  coin: AssetSettings;
}

/** The URL and the headers may hold credentials. */
export interface EndpointConfig {
  url: string;
  /** By name, in lower case. */
  headers: Readonly<Record<string, string>>;
  /** Null leaves it to be learnt from refusals. */
  requestsPerSecond: number | null;
}

export interface AssetSettings extends Asset {
  /** At the ledger's scale. */
  fee: bigint;
  minimum: bigint;
  /** Smaller deposits wait, unscreened, until they add up to it. */
  minimumDeposit: bigint;
  /** A deposit address is collected once it holds more clean money than this. */
  collectAbove: bigint;
  /** False, on the asset or on its chain, refuses users' new withdrawals. */
  withdrawals?: boolean;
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

  /**
   * Checks form alone, with no I/O, and whatever the chain's memo rule. Refuses with
   * `invalid_address`. The result has a memo only where the address itself holds one.
   */
  parseAddress(address: string): ParsedDestination | { refused: Reason };
  /** `parseAddress`, and then the memo that a payment to it would carry: `invalid_memo`. */
  parseDestination(address: string, memo: string | null): ParsedDestination | { refused: Reason };
  /** The canonical address, where a spelling can name an account and yet be refused for paying. */
  canonicalOf?(address: string): string | undefined;

  /** Present where a deposit address is a memo at one wallet: the memo for a `depositSalt`. */
  depositMemo?(salt: string): string;

  /** A wallet spends the outputs of any of its addresses, so deposits need no collecting. */
  readonly spendsFromAnyAddress?: true;

  /** Absent where Sluice has no endpoint of its own. */
  readonly reader?: ChainReader;
  /** For transactions that a provider builds. Absent without `reader`. */
  readonly unsigned?: UnsignedVerifier;
  /** Absent where only a provider can pay. */
  readonly selfManaged?: SelfManaged;
}

export interface ParsedDestination extends Destination {
  /** Equal for every spelling of one account. */
  canonical: string;
  /** Where the address itself says whom a shared account credits, and that is no memo. */
  subaccount?: string;
}

/** For two addresses of one account. */
export function isSameSubaccount(chain: Chain | undefined, one: string, other: string): boolean {
  const subaccountOf = (address: string): string | undefined => {
    const parsed = chain?.parseAddress(address);
    return parsed && !('refused' in parsed) ? parsed.subaccount : undefined;
  };
  return one === other || subaccountOf(one) === subaccountOf(other);
}

export interface SelfManaged {
  readonly curve: Curve;
  /** The 32-byte secret in any form that the chain's own wallets export. Never echoes the text. */
  parseKey(text: string): Promise<Uint8Array>;
  /**
   * `options` holds the wallet keys that the family declared. The collecting wallet also gets the
   * `seed`, where its family has one. No I/O.
   */
  openSender(
    signer: Signer,
    options: Readonly<Record<string, unknown>>,
    seed?: Uint8Array,
  ): AnySender;
  /** A sender that does all but sign, for a canonical address whose signer cannot be opened. */
  openWatcher(address: string, options: Readonly<Record<string, unknown>>): AnySender;
  /** For the collecting wallet's canonical address. A family that has a seed always gets it. */
  openCollector?(wallet: string, seed?: Uint8Array): Collector;
}

/** Reads that need no key. They serve provider lanes, reviews, policy and deposits. */
export interface ChainReader {
  /** Proves each endpoint's network, and then the assets. */
  check(): Promise<void>;
  /** Holds each token against the chain, through any one endpoint. It is free once all have passed. */
  checkAssets(): Promise<AssetFaults>;
  /** `Balances.maxRent`, for a wallet whose balance comes from a provider. */
  maxRent?(): Promise<bigint>;
  /** The least coin that an account may be left with, unless it is emptied. Cached. */
  minimumBalance?(): Promise<bigint>;
  endpoints(): EndpointHealth[];
  /** Asks each endpoint for what Sluice will need of it. Sends nothing. */
  probe?(): Promise<Probe[]>;
  /** What one transaction credited to one account. */
  receipt(query: ReceiptQuery): Promise<Receipt>;
  /**
   * The `maxFee` that a payment would be given at today's prices, whatever the ceiling. `signed` is
   * its payload, if Sluice signed it. Absent where paying more gets nothing in sooner.
   */
  marketFee?(asset: Asset, signed: string | null): Promise<bigint>;
  /** Whether code, and not a key, controls the account. */
  isContract(address: string): Promise<boolean>;
  /** Reads on from a cursor, a bounded amount at a time, for what reached watched accounts. */
  scan?(query: ScanQuery): Promise<Scan>;
  /** Present with `scan`, to find what that does not show. */
  readonly balances?: BalanceReader;
}

export interface ScanQuery {
  /**
   * An earlier answer's `cursor`. Null answers with one at the newest final block, and reads no
   * further. While one cursor catches up another follows the head, so two scans may run at once.
   */
  cursor: Json;
  watched: WatchedAddresses;
}

/** The deposit addresses of one network, in their canonical spelling. There may be millions. */
export interface WatchedAddresses {
  among(addresses: readonly string[]): Promise<ReadonlySet<string>>;
  /** In order, and each once however many memos it has. */
  list(page: { after: string | null; limit: number }): Promise<string[]>;
  /** When it was first registered. What reached it earlier need not be read. */
  since(address: string): Promise<number>;
}

/**
 * The cursor passes only what is final, and only on evidence that all of it was read: otherwise
 * the scan throws. Any transfer may be given more than once.
 */
export interface Scan {
  /** What succeeded, in a configured asset, whoever sent it and whatever its memo. */
  transfers: ScannedTransfer[];
  /** All that finally left watched accounts in a configured asset, by collections too. */
  spends: Spend[];
  /** Stored once all the above is. It is never null, and later releases must understand it. */
  cursor: Json;
  /** The cursor has passed every block up to this one. One that stands still counts as lag. */
  height: number;
  /** The newest final block. */
  finalHeight: number;
  /** There is more to read: call again at once. */
  more: boolean;
  /** Why the cursor keeps something to be read later, which holds `height` back. */
  problem?: Reason;
}

/** `txHash`, `canonicalHash`, `index` and `height` are the same as in its `Receipt`. */
export interface ScannedTransfer extends Transfer {
  txHash: string;
  canonicalHash?: string;
  index: number;
  height: number;
  /**
   * It has met the chain's `finality`. One that is only in a block may be given ahead of the
   * cursor, and is given again, confirmed, before the cursor passes it.
   */
  confirmed: boolean;
}

/** A spend's `to` where the chain does not show who got it. */
export const UNTRACED = 'untraced';

/** One transaction may make several. */
export interface Spend {
  address: string;
  txHash: string;
  height: number;
  /** Null for the native coin. */
  contract: string | null;
  /** Negative only for a fee that paid back more than it took. */
  units: bigint;
  /** Canonical, or `UNTRACED`. Null only for a fee, which is never a finding. */
  to: string | null;
}

export interface BlockRef {
  height: number;
  hash: string;
}

/** Reads what deposit addresses hold, to be compared with their books. */
export interface BalanceReader {
  /**
   * At a recent block, which may not be final. It makes a fixed number of calls, and so may answer
   * for only the first few addresses. It reads the coin unless given a token, configured or not.
   */
  read(
    addresses: readonly string[],
    minHeight: number,
    contract?: string | null,
  ): Promise<BalanceReading>;
  standing(block: BlockRef): Promise<'pending' | 'final' | 'orphaned'>;
  /** Transactions in which a contract may have paid the address. Empty where the endpoints cannot say. */
  findTransactions(address: string, after: number, through: number): Promise<string[]>;
  /** Whether coin can leave the account with no transaction of its own. */
  hasCode(address: string): Promise<boolean>;
}

export interface BalanceReading {
  block: BlockRef;
  /** Where a balance cannot be pinned to a block: each is as of some height from `block` to this. */
  throughHeight?: number;
  /** By address. */
  units: ReadonlyMap<string, bigint>;
}

export interface ReceiptQuery {
  txHash: string;
  recipient: string;
  asset: Asset;
  /** The paying wallet, where it is known. */
  source?: string;
  /** Also looks for coin that contracts sent, which costs more calls. */
  internal?: boolean;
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
      /** `internal` was asked for and could not be read, so more may have reached the recipient. */
      partial?: boolean;
    };

export interface EndpointHealth {
  /** Its place in the config and its host, never its path or credentials. */
  name: string;
  healthy: boolean;
  /** It refuses the key, or the plan is used up. */
  denied: boolean;
  /** Since the process started, by method. Each call in a batch counts. */
  calls: ReadonlyMap<string, number>;
  /** How many of those it refused for coming too fast. */
  rateLimited: number;
  /** As configured, or less if its refusals show that. Infinite while no limit is known. */
  callsPerSecond: number;
  /** The most that it takes of each thing that it has refused more of, such as calls in a batch. */
  sizeLimits: Record<string, number>;
}

/** Whether one endpoint has one thing that Sluice needs. */
export interface Probe {
  endpoint: string;
  /** Such as `state` or `logs`. */
  need: string;
  /** With a `warning` Sluice works at some cost, and with a `failure` it cannot. */
  result: 'ok' | 'warning' | 'failure';
  /** What was found, and what follows from it. */
  detail: string;
}
