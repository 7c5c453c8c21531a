import type { Transaction } from '@ton/core';
import type { SlotData } from './lane.ts';
import type { Account } from './node.ts';
import { nonceOf } from './outgoing.ts';
import { executed, nameOf } from './transaction.ts';
import { seqnoOf, type Wallet } from './wallet.ts';

/** `runs` are all the transactions of the request. One that aborts costs fees and keeps the seqno. */
export type Fate = { runs: Transaction[] } & (
  | { kind: 'open' }
  | { kind: 'landed'; transaction: Transaction }
  | { kind: 'expired' }
  | { kind: 'displaced'; by: Transaction | undefined }
  /** The wallet was deleted, and its history with it. */
  | { kind: 'untraceable' }
);

/**
 * What became of a signed request. `since` is the wallet's history from `account` back to the
 * signing, newest first. The seqno alone proves nothing: it starts again if a wallet is deleted.
 */
export function fateOf(
  wallet: Wallet,
  request: { key: string; nonce: number } & Pick<SlotData, 'validUntil' | 'signedAfter'>,
  account: Account,
  since: readonly Transaction[],
): Fate {
  const { key, nonce, signedAfter, validUntil } = request;
  const runs = since.filter((transaction) => nameOf(transaction) === key);
  const transaction = runs.find(executed);
  if (transaction) return { kind: 'landed', transaction, runs };
  if (account.height < signedAfter.height) return { kind: 'open', runs };

  const reaches = since.at(-1)?.prevTransactionLt.toString() ?? account.last?.lt;
  if (reaches !== signedAfter.lt) return { kind: 'untraceable', runs };

  if ((seqnoOf(wallet, account) ?? nonce) > nonce) {
    return { kind: 'displaced', by: since.find((one) => nonceOf(wallet, one) === nonce), runs };
  }
  // Both wallet contracts refuse a request from the second that it names.
  return { kind: account.time >= validUntil ? 'expired' : 'open', runs };
}
