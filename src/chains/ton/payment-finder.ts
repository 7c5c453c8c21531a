import type { Address, Transaction } from '@ton/core';
import { LRUCache } from 'lru-cache';
import { executed, idOf, previousOf, type TransactionId, txHashOf } from './executed.ts';
import type { Origin, Origins, Unsent } from './origins.ts';
import type { Queries } from './queries.ts';
import { isOutgoing } from './transfers.ts';

// A node finds a transaction only within its account's history, and never by its hash alone.
const PAYER_DEPTH = 1000;
const RECIPIENT_DEPTH = 200;
const OPEN_SEARCHES = 1024;

interface Search {
  /** The recipient, or for a jetton its jetton wallet. */
  account: Address;
  isJetton: boolean;
  hash: string;
}

/** Without a payment, `next` is where the account's history goes on. */
type Result = { payment?: Origin | Unsent; next: TransactionId | null };

export class PaymentFinder {
  /** Where each search that has found nothing broke off. */
  readonly #resumeAt = new LRUCache<string, TransactionId>({ max: OPEN_SEARCHES });

  constructor(
    private readonly queries: Queries,
    private readonly origins: Origins,
  ) {}

  async atPayer(payer: Address, hash: string): Promise<Origin | undefined> {
    for await (const transaction of this.#recent(payer, PAYER_DEPTH)) {
      const isPayment = isOutgoing(transaction) && executed(transaction);
      if (isPayment && hasHash(transaction, hash)) return { payer, transaction };
    }
    return undefined;
  }

  /** Among the account's newest transactions. */
  async atRecipient(search: Search): Promise<Result['payment']> {
    return (await this.#search(search)).payment;
  }

  /** The same, and then further back each time that it is asked, to the start of the history. */
  async anywhereAtRecipient(search: Search): Promise<Result['payment']> {
    const newest = await this.#search(search);
    if (!newest.next) return newest.payment;
    const key = `${search.account.toRawString()} ${search.hash}`;
    const start = this.#resumeAt.get(key) ?? newest.next;
    const { payment, next } = await this.#search(search, start);
    const resumeAt = payment ? start : next;
    if (resumeAt) this.#resumeAt.set(key, resumeAt);
    else this.#resumeAt.delete(key);
    return payment;
  }

  async #search({ account, isJetton, hash }: Search, start?: TransactionId): Promise<Result> {
    let next: TransactionId | null = null;
    for await (const arrival of this.#recent(account, RECIPIENT_DEPTH, start)) {
      next = previousOf(arrival);
      const origin = await this.origins.of(arrival, isJetton);
      if (!origin) continue;
      if (idOf(arrival).hash === hash) return { payment: origin, next: null };
      if ('payer' in origin && hasHash(origin.transaction, hash)) {
        return { payment: { ...origin, only: undefined }, next: null };
      }
    }
    return { next };
  }

  async *#recent(
    account: Address,
    depth: number,
    start?: TransactionId,
  ): AsyncGenerator<Transaction> {
    const first = start ?? (await this.queries.account(account)).last;
    if (!first) return;
    let read = 0;
    for await (const transaction of this.queries.walk(account, 0n, first)) {
      yield transaction;
      read += 1;
      if (read === depth) return;
    }
  }
}

/** Wallets, providers and explorers variously give a transaction's hash or its message's. */
function hasHash(transaction: Transaction, hash: string): boolean {
  if (txHashOf(transaction) === hash || idOf(transaction).hash === hash) return true;
  // The first reference of a transaction holds its messages, the incoming one first.
  const isSigned = transaction.inMessage?.info.type === 'external-in';
  return isSigned && transaction.raw.refs[0]?.refs[0]?.hash().toString('hex') === hash;
}
