import type { Curve } from '../../../core/signer.ts';
import type { LocalChain, LocalPayment } from '../../local-chain.ts';
import { addressesOf, type ReceiveAddress } from '../model.ts';

/** What a transaction is built to do. */
export interface Order extends LocalPayment {
  from: string;
  /** It takes all the coin that it can, so each build sets its `units` afresh. */
  sweeps?: boolean;
  /** An EVM acceleration names both. */
  nonce?: number;
  fees?: { gasLimit: bigint; maxFeePerGas: bigint; maxPriorityFeePerGas: bigint };
}

/** A local chain, as BitGo builds for it. Calls never overlap. */
export interface MpcChain {
  readonly local: LocalChain;
  /** BitGo's ids for the local chain's two assets. */
  readonly coin: string;
  readonly token: string;
  readonly curve: Curve;
  /** Whether a transaction can be built while the wallet's last is still not in a block. */
  readonly concurrent: boolean;
  /** The coin that a consolidation leaves at its address. */
  readonly reserve?: bigint;
  addressOf(publicKey: Uint8Array): string;
  /** `reserved` holds the nonces of the wallet's other transactions. */
  build(order: Order, publicKey: Uint8Array, reserved: ReadonlySet<number>): Promise<Built>;
}

export interface Built {
  signable: Uint8Array;
  serialized: Uint8Array;
  /** The most that it can cost. */
  fee: bigint;
  nonce?: number;
  /** `signature` has 64 bytes on either curve. */
  withSignature(signature: Uint8Array): Promise<Signed>;
}

export interface Signed {
  txid: string;
  /** Safe to repeat. Throws if the chain refuses it, as it does a bad signature. */
  broadcast(): Promise<void>;
  /** Null while it is in no block. */
  inclusion(): Promise<{ height: number; succeeded: boolean } | null>;
}

/** One message of the user's in a signing session. */
export interface UserMessage {
  share: string;
  /** What comes beside it: the user's PGP key in MPCv2, or else the encrypted signer share. */
  attachment: string;
}

/** BitGo's half of one signature. It yields each answer, and returns the signature. */
export type Session = AsyncGenerator<string, Uint8Array, UserMessage>;

/** What BitGo has of a hot wallet's key: its own share, which cannot sign alone. */
export interface SharedKey {
  publicKey: Uint8Array;
  commonKeychain: string;
  version: 'MPCv2' | undefined;
  publicKeyAt(path: string): Uint8Array;
  cosign(signable: Uint8Array, path: string, first: UserMessage): Session;
}

/** BitGo has every share of a custodial wallet's key, which is to have the key. */
export interface WholeKey {
  publicKey: Uint8Array;
  sign(signable: Uint8Array): Promise<Uint8Array>;
}

export interface MpcWallet {
  id: string;
  chain: MpcChain;
  address: string;
  key: SharedKey | WholeKey;
  receiveAddresses: ReceiveAddress[];
  /** The user's, the backup's and BitGo's. */
  keyIds: string[];
  /** The user's share, under a passphrase that the stand-in does not keep. */
  encryptedPrv: string | undefined;
  /** When its freeze ends, or ended. */
  frozenUntil: number | null;
}

export interface TxRequest {
  id: string;
  /** Where a listing goes on from. */
  cursor: string;
  wallet: MpcWallet;
  idempotencyKey: string | undefined;
  intent: { intentType: string; sequenceId?: string };
  order: Order;
  state: 'pendingApproval' | 'pendingDelivery' | 'delivered' | 'canceled' | 'rejected';
  /** Each earlier state, which a listing shows unless it is asked for the latest. */
  versions: TxRequest['state'][];
  cancelReason?: string | undefined;
  built: Built & { order: Order };
  transactionState: string;
  shares: { from: string; to: string; share: string }[];
  session: Session | null;
  signature: Uint8Array | null;
  transfer: MpcTransfer | null;
  replaces: TxRequest | null;
  createdAt: number;
  updatedAt: number;
}

export interface MpcTransfer {
  id: string;
  signed: Signed;
  state: 'signed' | 'confirmed' | 'failed' | 'replaced' | 'removed';
  height: number | null;
  /** Whether the transfer routes show it. */
  listed: boolean;
}

export function isHot(wallet: MpcWallet): wallet is MpcWallet & { key: SharedKey } {
  return 'cosign' in wallet.key;
}

/** BitGo's coin ids, by symbol. */
export function refsOf({ local, coin, token }: MpcChain): Record<string, string> {
  return { [local.coin]: coin, [local.token]: token };
}

/** Where the key of one of the wallet's addresses is derived. */
export function pathOf(wallet: MpcWallet, address: string): string {
  return `m/${Math.max(0, addressesOf(wallet).indexOf(address))}`;
}
