import type { ChainSettings } from '../../core/chain.ts';
import type { Runtime } from '../../core/runtime.ts';
import type { Signer } from '../../core/signer.ts';
import type { Jettons } from './jettons.ts';
import type { Node } from './node.ts';
import type { TonOptions } from './plugin.ts';
import type { PriceList } from './prices.ts';
import type { Trace } from './trace.ts';
import type { Wallet } from './wallet.ts';

/** What every step of a sender works with. */
export interface Lane {
  settings: ChainSettings;
  options: TonOptions;
  runtime: Runtime;
  node: Node;
  jettons: Jettons;
  prices: PriceList;
  wallet: Wallet;
  signer: Signer;
}

export type SlotData = {
  /** Whose each message is, in the request's order. Settled payments leave the slot, but not this. */
  withdrawalIds: string[];
  validUntil: number;
  /** The block that it was signed after, and the wallet's last transaction by then. */
  signedAfter: { height: number; lt: string };
  landed?: Landed;
};

/** The wallet has run the request. */
export type Landed = {
  height: number;
  transaction: string;
  /** All the coin that left the wallet with it. */
  spent: string;
  /** One for each of `withdrawalIds`. */
  traces: Trace[];
};

/** The chain's time when a request last expired. The next one must be dated later. */
export type Memory = { time: number } | null;
