import type { Address, Transaction } from '@ton/core';
import { readCredit, readJettonTransfer } from './bodies.ts';
import { Cache } from './cache.ts';
import type { Node } from './node.ts';
import { isOutgoing } from './outgoing.ts';
import { executed, idOf, nameOf, received } from './transaction.ts';

// A node finds a transaction only within its account's history, and never by its hash alone.
const PAYER_DEPTH = 1000;
const RECIPIENT_DEPTH = 200;
const CACHED_ORIGINS = 1024;

/** The payer's transaction that a payment began with. */
export interface Origin {
  payer: Address;
  transaction: Transaction;
  /** Set when the hash named the arrival of one of its messages: that message's logical time. */
  only?: bigint;
}

export class Origins {
  /** By the hash of the transaction in which a payment arrived. */
  readonly #known = new Cache<Required<Origin>>(CACHED_ORIGINS);

  constructor(private readonly node: Node) {}

  async atPayer(payer: Address, hash: string): Promise<Origin | undefined> {
    for await (const transaction of this.#recent(payer, PAYER_DEPTH)) {
      const isPayment = isOutgoing(transaction) && executed(transaction);
      if (isPayment && isCalled(transaction, hash)) return { payer, transaction };
    }
    return undefined;
  }

  /** `account` is the recipient, or for a jetton its jetton wallet. */
  async atRecipient(
    account: Address,
    isJetton: boolean,
    hash: string,
  ): Promise<Origin | undefined> {
    for await (const arrival of this.#recent(account, RECIPIENT_DEPTH)) {
      const origin = await this.#originOf(arrival, isJetton);
      if (!origin) continue;
      if (idOf(arrival).hash === hash) return origin;
      if (isCalled(origin.transaction, hash)) return { ...origin, only: undefined };
    }
    return undefined;
  }

  async #originOf(arrival: Transaction, isJetton: boolean): Promise<Origin | undefined> {
    const { hash } = idOf(arrival);
    const known = this.#known.get(hash);
    if (known) return known;

    const departure = isJetton ? await this.#debitFor(arrival) : arrival;
    const info = departure && received(departure)?.info;
    if (!info || info.bounced) return undefined;
    const transaction = await this.node.senderOf(info.src, info.dest, info.createdLt);
    if (!transaction) return undefined;
    const origin = { payer: info.src, transaction, only: info.createdLt };
    this.#known.set(hash, origin);
    return origin;
  }

  /** The transaction in which the payer's jetton wallet took its owner's request. */
  async #debitFor(arrival: Transaction): Promise<Transaction | undefined> {
    const credit = received(arrival);
    if (!credit || readCredit(credit.body) === undefined) return undefined;
    const { src, dest, createdLt } = credit.info;
    const debit = await this.node.senderOf(src, dest, createdLt);
    const request = debit && received(debit);
    return request && readJettonTransfer(request.body) ? debit : undefined;
  }

  async *#recent(account: Address, depth: number): AsyncGenerator<Transaction> {
    const { last } = await this.node.account(account);
    if (!last) return;
    let read = 0;
    for await (const transaction of this.node.walk(account, 0n, last)) {
      yield transaction;
      read += 1;
      if (read === depth) return;
    }
  }
}

/** Wallets, providers and explorers variously give a transaction's hash or its message's. */
function isCalled(transaction: Transaction, hash: string): boolean {
  if (nameOf(transaction) === hash || idOf(transaction).hash === hash) return true;
  // The first reference of a transaction holds its messages, the incoming one first.
  const isSigned = transaction.inMessage?.info.type === 'external-in';
  return isSigned && transaction.raw.refs[0]?.refs[0]?.hash().toString('hex') === hash;
}
