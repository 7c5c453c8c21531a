import type { Address, Transaction } from '@ton/core';
import { LRUCache } from 'lru-cache';
import { readCredit, readJettonTransfer } from './bodies.ts';
import { type Internal, idOf, received, sent } from './executed.ts';
import type { Queries } from './queries.ts';
import { notFound } from './rpc.ts';

const CACHED_ORIGINS = 1024;
const SENDER_DEPTH = 1000;
/** A transaction's messages, of which there are at most 255, take the logical times after its own. */
const MAX_LT_AFTER_SENDER = 256n;

/** The payer's transaction that a payment began with, which is what names the payment. */
export interface Origin {
  payer: Address;
  transaction: Transaction;
  /** Set when it was found from the arrival of one of its messages: that message's logical time. */
  only?: bigint;
}

/** Money that provably has no payer's transaction, as when it is minted. Its arrival names it. */
export interface Unsent {
  arrival: Transaction;
  at: Address;
}

/** Follows what arrived at an account back to where it began. */
export class Origins {
  /** By the hash of the arrival. */
  readonly #known = new LRUCache<string, Origin | Unsent>({ max: CACHED_ORIGINS });

  constructor(private readonly queries: Queries) {}

  /** Undefined if nothing was paid, or if no endpoint can find by whom just now. */
  async of(arrival: Transaction, isJetton: boolean): Promise<Origin | Unsent | undefined> {
    const { hash } = idOf(arrival);
    const origin = this.#known.get(hash) ?? (await this.#find(arrival, isJetton));
    if (origin) this.#known.set(hash, origin);
    return origin;
  }

  async #find(arrival: Transaction, isJetton: boolean): Promise<Origin | Unsent | undefined> {
    const message = received(arrival);
    if (!message || message.info.bounced) return undefined;
    if (isJetton && readCredit(message.body) === undefined) return undefined;
    const unsent = { arrival, at: message.info.dest };
    // Only a transaction gives a message a logical time.
    if (message.info.createdLt === 0n) return unsent;
    if (!isJetton) return this.#departureOf(message);

    const debit = await this.#senderOf(message);
    if (!debit) return undefined;
    const request = received(debit);
    return request && readJettonTransfer(request.body) ? this.#departureOf(request) : unsent;
  }

  async #departureOf(message: Internal): Promise<Origin | undefined> {
    const transaction = await this.#senderOf(message);
    return transaction && { payer: message.info.src, transaction, only: message.info.createdLt };
  }

  /** An endpoint's own search reads only the start of a busy block, so it may miss. */
  async #senderOf({ info: { src, dest, createdLt } }: Internal): Promise<Transaction | undefined> {
    return (
      (await this.queries.senderOf(src, dest, createdLt)) ??
      (await this.#inHistory(src, createdLt).catch(notFound))
    );
  }

  async #inHistory(sender: Address, lt: bigint): Promise<Transaction | undefined> {
    let read = 0;
    for await (const transaction of this.queries.walk(sender, lt - MAX_LT_AFTER_SENDER)) {
      if (sent(transaction).some(({ info }) => info.createdLt === lt)) return transaction;
      read += 1;
      if (read === SENDER_DEPTH) break;
    }
    return undefined;
  }
}
