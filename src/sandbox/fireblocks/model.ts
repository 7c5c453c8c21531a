import type { Signer } from '../../core/signer.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';
import type { Broadcast, Broadcaster, Terms } from './broadcaster.ts';

/** Where Fireblocks' behaviour is not documented, the stand-in can go either way. */
export interface Quirks {
  replacedField: 'replacedTxHash' | 'replacedTxByHash';
  /** Whether a drop or a console boost carries the `externalTxId` of what it replaces. */
  replacementInheritsId: boolean;
  /** Whether a replaced transaction turns FAILED at once, and may still be COMPLETED later. */
  replacedFailsAtOnce: boolean;
  /** How long after its creation a transaction first shows in look-ups and listings. */
  readDelayMs: number;
  notFoundStatus: 404 | 400;
  lateCancel: 'error' | 'false';
  retryAfterHeader: boolean;
  reportsNonce: boolean;
  /** Whether an ECDSA signature may come with a high s. */
  highS: boolean;
  /** Whether a transaction shows its hash before it is CONFIRMING. */
  hashWhileBroadcasting: boolean;
  /** Whether a Bitcoin payment's change counts as `pending` until it is confirmed. */
  changeIsPending: boolean;
  /** How a create names a vault and an asset that do not exist. */
  missingCodes: { status: number; vault: number; asset: number };
}

export const USUAL: Quirks = {
  replacedField: 'replacedTxHash',
  replacementInheritsId: false,
  replacedFailsAtOnce: false,
  readDelayMs: 0,
  notFoundStatus: 404,
  lateCancel: 'error',
  retryAfterHeader: true,
  reportsNonce: true,
  highS: false,
  hashWhileBroadcasting: false,
  changeIsPending: false,
  missingCodes: { status: 404, vault: 1004, asset: 1006 },
};

export const CONTRARY: Quirks = {
  replacedField: 'replacedTxByHash',
  replacementInheritsId: true,
  replacedFailsAtOnce: true,
  readDelayMs: 150,
  notFoundStatus: 400,
  lateCancel: 'false',
  retryAfterHeader: false,
  reportsNonce: false,
  highS: true,
  hashWhileBroadcasting: true,
  changeIsPending: true,
  missingCodes: { status: 400, vault: 11001, asset: 1503 },
};

export interface Network {
  id: string;
  local: LocalChain;
  broadcaster: Broadcaster;
  assets: ListedAsset[];
  coinDecimals: number;
}

export interface ListedAsset {
  /** The legacy id, which every route takes. Only the look-up of an asset takes its UUID. */
  id: string;
  uuid: string;
  symbol: string;
  decimals: number;
  contract?: string;
  network: Network;
}

export interface Account {
  /** Null for an outsider who makes a deposit. */
  ref: string | null;
  wallet: LocalWallet;
  network: Network;
  /** Deposit addresses that were made after the wallet's own, oldest first. */
  laterAddresses: { address: string; description?: string }[];
  /** Present on a vault that may sign raw messages. */
  signer?: Signer;
}

/** A vault that was made through the API. It has an account on each chain that it has an asset of. */
export interface NamedVault {
  id: string;
  name: string;
  hiddenOnUI: boolean;
  autoFuel: boolean;
  createdAt: number;
  /** By asset id. */
  accounts: Map<string, Account>;
}

export interface Transaction {
  id: string;
  externalTxId?: string;
  source: Account;
  /** The receiving vault, for a deposit, a drop or a transfer between vaults. */
  destination?: Account;
  asset: ListedAsset;
  /** A transfer has a payment, and a raw request has messages. */
  payment?: LocalPayment;
  messages?: { content: string; fullSig?: string }[];
  /** A raw request may name an asset or an algorithm, and not both. */
  algorithm?: string;
  terms: Terms;
  note?: string;
  /** The amount as it was asked for, where the fee is to come out of it. */
  gross?: bigint;
  /** The Travel Rule message that came with it, or the id of one. */
  travelRule?: object | string;
  status: string;
  subStatus: string;
  broadcast?: Broadcast;
  reachedConfirming?: boolean;
  /** Known once it is mined. */
  fee?: bigint;
  createdAt: number;
  lastUpdated: number;
  /** Laid over what the API shows, to make Fireblocks say something that is not so. */
  shown?: Record<string, unknown>;
}

export type Draft = Omit<Transaction, 'id' | 'status' | 'subStatus' | 'createdAt' | 'lastUpdated'>;

/** An error reply. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}
