import type { Chain } from './chain.ts';
import type { Collector } from './collector.ts';
import type { Json } from './json.ts';
import type { Transfer } from './payment.ts';
import type { Sender } from './sender.ts';
import type { Curve, Signer } from './signer.ts';

/** A custody provider's account. Opening it does no I/O. */
export interface Provider {
  /** Its name in the config. */
  readonly name: string;

  /** No I/O: `Sender.check` refuses a wallet that the adapter does not cover. */
  openSender(chain: Chain, wallet: ProviderWallet): Sender;

  /** Present where the provider makes deposit addresses for a wallet. No I/O. */
  openCollector?(chain: Chain, wallet: ProviderWallet): Collector;

  /** Present where the provider signs raw messages for a lane that Sluice orders itself. */
  openSigner?(curve: Curve, options: Readonly<Record<string, unknown>>): Promise<Signer>;

  available(): boolean;

  /** Null if it is forged or for another account. Throws if that cannot be told just now. */
  readWebhook(body: Uint8Array, headers: Headers): Promise<Notification | null>;

  /** Looks up one transfer that a notification named. Empty unless it is a completed deposit. */
  incoming(chains: readonly Chain[], notification: Notification): Promise<Incoming[]>;

  /** Completed deposits since `cursor`, for those whose notification was lost. May repeat some. */
  listIncoming(chain: Chain, cursor: Json): Promise<{ incoming: Incoming[]; cursor: Json }>;
}

export interface ProviderWallet {
  /** The provider's id for the wallet or vault. */
  ref: string;
  /** Canonical. */
  address: string;
  /** The wallet keys that the provider declared. */
  options: Readonly<Record<string, unknown>>;
  /** It is its chain's `collect.wallet`. */
  collects?: boolean;
}

/** A hint that something changed. It never moves money by itself. */
export interface Notification {
  /** The same for every delivery of it. */
  id: string;
  /** The `ref` of the wallet that it concerns, if it says. */
  walletRef: string | null;
  /** Whatever `incoming` needs to look the transfer up. No secrets. */
  subject: Json;
}

export interface Incoming extends Transfer {
  chain: string;
  txHash: string;
  /** The transfer's place in its transaction, if the provider says. */
  index: number | null;
  /** The provider itself doubts it, so it is booked only if the chain shows it. */
  flagged?: boolean;
}
