import { randomBytes } from 'node:crypto';
import type { Hex } from 'viem';

/** The height of a transfer that is in no block. */
const UNCONFIRMED_HEIGHT = 999_999_999;
let idsMade = 0;

export const ENTERPRISE_ID = newId();
/** The user who made the access token. */
export const USER_ID = newId();

export interface Fees {
  gasLimit: bigint;
  maxFeePerGas: bigint;
  maxPriorityFeePerGas: bigint;
}

/** The user key's half of a multisig payment. */
export interface HalfSigned {
  expireTime: number;
  contractSequenceId: number;
  signature: Hex;
}

/** Value on the move. `coin` is BitGo's id for the asset. */
export interface Movement {
  from: string;
  to: string;
  coin: string;
  units: bigint;
  memo: string | null;
}

export interface Inclusion {
  height: number;
  confirmations: number;
  succeeded: boolean;
  fee: bigint;
}

/** A chain, as the stand-in reaches it. Calls never overlap. */
export interface Network {
  readonly coin: string;
  /** BitGo's coin ids, by symbol. */
  readonly refs: Readonly<Record<string, string>>;
  /** A contract wallet's fees come from the enterprise's gas tank. */
  readonly contractWallets: boolean;
  readonly gasTank?: string;
  /** Gives the new wallet's address. */
  open(userKey: Hex): Promise<string>;
  /** Gives a new receive address of the wallet that is at `baseAddress`. */
  openReceiveAddress?(baseAddress: string): Promise<string>;
  balance(address: string, coin: string): Promise<bigint>;
  fees(): Fees;
  /** Signs as the user key, which BitGo holds for a custodial wallet. */
  sign?(movement: Movement, userKey: Hex, contractSequenceId: number): Promise<HalfSigned>;
  /** Whether the user key signed exactly this. */
  verify?(movement: Movement, userKey: Hex, halfSigned: HalfSigned): Promise<boolean>;
  /** Gives the hash. `replaces` names a transaction whose nonce it takes. */
  broadcast(payout: Payout, replaces?: string): Promise<string>;
  /** Null while it is in no block. With `keepAlive`, one that was evicted is broadcast again. */
  inclusion(txid: string, keepAlive: boolean): Promise<Inclusion | null>;
  /** What has reached its wallets since the last call. */
  arrivals(): Promise<Arrival[]>;
}

export interface Arrival extends Movement {
  txid: string;
  riskIndicators?: string[];
}

export interface Payout extends Movement {
  fees: Fees;
  halfSigned: HalfSigned | null;
}

export interface ReceiveAddress {
  id: string;
  address: string;
  /** The base address has 0. */
  index: number;
  label: string | undefined;
}

export interface Wallet {
  id: string;
  network: Network;
  address: string;
  type: 'hot' | 'custodial' | 'cold';
  multisigType: 'onchain' | 'tss';
  userKey: Hex;
  keychain: { id: string; pub: string; encryptedPrv?: string };
  nextContractSequenceId: number;
  receiveAddresses: ReceiveAddress[];
  /** What the token's user may do with it. */
  permissions: ('admin' | 'spend' | 'view')[];
  /** When its freeze ends, or ended. */
  frozenUntil: number | null;
}

export interface Transfer extends Payout {
  id: string;
  wallet: Wallet;
  type: 'send' | 'receive';
  state: string;
  sequenceId: string | null;
  txid: string | null;
  inclusion: Inclusion | null;
  approval: { id: string; state: string } | null;
  replaces: Transfer | null;
  replacedBy: Transfer | null;
  /** Set when it sweeps a receive address into its own wallet. */
  consolidateId: string | null;
  riskIndicators: string[];
  createdAt: number;
  updatedAt: number;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    override readonly name: string,
    message: string,
    /** More fields of the reply. */
    readonly fields: object = {},
  ) {
    super(message);
  }
}

/** Later ids sort higher, as BitGo's do. */
export function newId(): string {
  idsMade += 1;
  return idsMade.toString(16).padStart(8, '0') + randomBytes(12).toString('hex');
}

/** The base address first, so that each is at its index. */
export function addressesOf(wallet: Pick<Wallet, 'address' | 'receiveAddresses'>): string[] {
  return [wallet, ...wallet.receiveAddresses].map(({ address }) => address);
}

export function owns(wallet: Wallet, address: string): boolean {
  return addressesOf(wallet).includes(address);
}

export function isFrozen({ frozenUntil }: Pick<Wallet, 'frozenUntil'>): boolean {
  return frozenUntil !== null && frozenUntil > Date.now();
}

export function heightOf({ inclusion }: Transfer): number {
  return inclusion?.height ?? UNCONFIRMED_HEIGHT;
}

export function maxFee({ gasLimit, maxFeePerGas }: Fees): bigint {
  return gasLimit * maxFeePerGas;
}
