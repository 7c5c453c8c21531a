import type { Transaction } from '@ton/core';
import { executed, txHashOf } from './executed.ts';
import type { Account } from './queries.ts';
import type { SlotData } from './slot-data.ts';
import { nonceOf } from './transfers.ts';
import { seqnoOf, type Wallet } from './wallet.ts';

/** `runs` are all the transactions of the request. One that aborts costs fees and keeps the seqno. */
export type RequestStatus = { runs: Transaction[] } & (
  | { kind: 'open' }
  | { kind: 'landed'; transaction: Transaction }
  | { kind: 'expired' }
  | { kind: 'displaced'; by: Transaction | undefined }
  /** Its history went with it. */
  | { kind: 'wallet-deleted' }
);

/**
 * What became of a signed request. `since` is the wallet's history from `account` back to the
 * signing, newest first. The seqno alone proves nothing: it starts again if a wallet is deleted.
 */
export function requestStatusOf(
  wallet: Wallet,
  request: { key: string; nonce: number } & Pick<SlotData, 'validUntil' | 'signedAfter'>,
  account: Account,
  since: readonly Transaction[],
): RequestStatus {
  const { key, nonce, signedAfter, validUntil } = request;
  const runs = since.filter((transaction) => txHashOf(transaction) === key);
  const transaction = runs.find(executed);
  if (transaction) return { kind: 'landed', transaction, runs };
  if (account.height < signedAfter.height) return { kind: 'open', runs };

  const reaches = since.at(-1)?.prevTransactionLt.toString() ?? account.last?.lt;
  if (reaches !== signedAfter.lt) return { kind: 'wallet-deleted', runs };

  if ((seqnoOf(wallet, account) ?? nonce) > nonce) {
    return { kind: 'displaced', by: since.find((one) => nonceOf(wallet, one) === nonce), runs };
  }
  // Both wallet contracts refuse a request from the second that it names.
  return { kind: account.time >= validUntil ? 'expired' : 'open', runs };
}
