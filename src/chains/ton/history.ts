import type { Transaction } from '@ton/core';
import type { History, HistoryQuery } from '../../core/sender.ts';
import { previousOf, type TransactionId, txHashOf } from './executed.ts';
import type { Lane } from './lane.ts';
import type { Account } from './queries.ts';
import { isOutgoing, nonceOf, outgoingOf } from './transfers.ts';
import { seqnoOf } from './wallet.ts';

const TRANSACTIONS_PER_PAGE = 500;

/** History can only be read backwards, so a long stretch is read from its top, over several calls. */
type Cursor = {
  /** Everything up to this logical time has been read. */
  lt: string;
  reading?: { top: string; next: TransactionId };
};

export async function history(lane: Lane, account: Account, query: HistoryQuery): Promise<History> {
  const { queries, wallet, jettons } = lane;
  const nextNonce = query.nextNonce ?? 0;
  const cursor = (query.cursor as Cursor | null) ?? firstCursor(lane, account, query.nextNonce);
  const start = cursor.reading?.next ?? account.last;
  if (!start || (!cursor.reading && BigInt(start.lt) <= BigInt(cursor.lt))) {
    return { unknown: [], cursor, more: false };
  }

  const unexplained: Transaction[] = [];
  let next: TransactionId | null = null;
  let read = 0;
  for await (const transaction of queries.walk(wallet.address, BigInt(cursor.lt), start)) {
    const nonce = nonceOf(wallet, transaction);
    const isExplained = nonce !== null && nonce < nextNonce;
    if (isExplained && cursor.lt === '0') break;
    if (isOutgoing(transaction) && !isExplained) unexplained.unshift(transaction);
    read += 1;
    if (read < TRANSACTIONS_PER_PAGE) continue;
    next = previousOf(transaction);
    break;
  }

  const known = unexplained.length > 0 ? await query.known(unexplained.map(txHashOf)) : new Set();
  const jettonWallets = await jettons.walletsOf(wallet.address);
  const unknown = unexplained
    .filter((transaction) => !known.has(txHashOf(transaction)))
    .map((transaction) => outgoingOf(wallet, transaction, jettonWallets));
  const top = cursor.reading?.top ?? start.lt;
  const after: Cursor = next ? { lt: cursor.lt, reading: { top, next } } : { lt: top };
  return { unknown, cursor: after, more: next !== null };
}

/** A new lane's history starts now, unless the wallet has used seqnos that the lane has not. */
function firstCursor({ wallet }: Lane, account: Account, nextNonce: number | null): Cursor {
  const isAhead = nextNonce !== null && (seqnoOf(wallet, account) ?? 0) > nextNonce;
  return { lt: isAhead ? '0' : (account.last?.lt ?? '0') };
}
