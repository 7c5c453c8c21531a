import type { Signer } from '../../core/signer.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';
import type { Broadcast, Rail, Terms } from './rail.ts';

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
};

export interface Network {
  id: string;
  local: LocalChain;
  rail: Rail;
  assets: ListedAsset[];
  coinDecimals: number;
}

export interface ListedAsset {
  id: string;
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
  /** Present on a vault that may sign raw messages. */
  signer?: Signer;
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
  terms: Terms;
  status: string;
  subStatus: string;
  broadcast?: Broadcast;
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
