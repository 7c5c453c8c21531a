import { randomBytes } from 'node:crypto';
import type { Hex } from 'viem';

/** What BitGo's documentation leaves open. A test may change any of it at any time. */
export class Quirks {
  /** How a repeated `sequenceId` is refused, and whether a build already does so. */
  duplicate = { status: 400, name: 'DuplicateSequenceId', atBuild: false };
  /** Whether a `sequenceId` is free again once its transfer has failed or been rejected. */
  reusesSequenceId = false;
  /** The `name` of a 404. */
  notFound = 'NotFound';
  /** Whether each build takes a contract sequence id, or only a send does. */
  buildReserves = true;
  /** Which transfer has the `sequenceId` after a fee change. */
  sequenceIdFollows: 'original' | 'replacement' | 'both' = 'original';
  /** The body of a 202. */
  approvalReply: 'bare' | 'wrapped' | 'listed' = 'bare';
  /** Whether a send that awaits approval already shows as a transfer. */
  transferBeforeApproval = true;
  /** Where a transfer shows its tag or memo. */
  memoIn: 'address' | 'entry' | 'coinSpecific' = 'address';
  /** Whether a wallet's reply lists its token balances. */
  listsTokens = true;
  retryAfter = true;
}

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
  /** Gives the new wallet's address. */
  open(userKey: Hex): Promise<string>;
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
  arrivals(): Promise<(Movement & { txid: string })[]>;
}

export interface Payout extends Movement {
  fees: Fees;
  halfSigned: HalfSigned | null;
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
  createdAt: number;
  updatedAt: number;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    override readonly name: string,
    message: string,
  ) {
    super(message);
  }
}

export function newId(): string {
  return randomBytes(16).toString('hex');
}

export function maxFee({ gasLimit, maxFeePerGas }: Fees): bigint {
  return gasLimit * maxFeePerGas;
}
