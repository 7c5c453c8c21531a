import { CHAIN_ID } from './anvil.ts';
import type { SentTransaction } from './transaction.ts';
import type { Objection } from './wording.ts';

export interface Account {
  nonce: number;
  balance: bigint;
  /** It has code, by EIP-7702. */
  delegated: boolean;
}

interface PoolRules {
  /** A sequencer keeps no queue for future nonces. */
  sequencer: boolean;
  legacy: boolean;
  /** A lower tip is refused outright. */
  priceLimit: bigint;
  capacity: number;
  /** What a transaction costs beyond its gas, as on a rollup. */
  extraFee(transaction: SentTransaction): bigint;
}

/** geth's rules for pending transactions. Anvil's own pool is far more lenient. */
export class Pool {
  readonly #bySender = new Map<string, Map<number, SentTransaction>>();

  constructor(readonly rules: PoolRules) {}

  get all(): SentTransaction[] {
    return [...this.#bySender.values()].flatMap((queue) => [...queue.values()]);
  }

  get senders(): string[] {
    return [...this.#bySender.keys()];
  }

  /** Takes the transaction, or says why not. */
  offer(transaction: SentTransaction, account: Account): Objection | undefined {
    const queue = this.#bySender.get(transaction.from) ?? new Map<number, SentTransaction>();
    const objection = this.#malformed(transaction) ?? this.#unwelcome(transaction, account, queue);
    if (!objection) this.#bySender.set(transaction.from, queue.set(transaction.nonce, transaction));
    return objection;
  }

  /** A sender's transactions from `nonce` up to the first gap. */
  executable(sender: string, nonce: number): SentTransaction[] {
    const queue = this.#bySender.get(sender);
    const run: SentTransaction[] = [];
    for (let next = queue?.get(nonce); next; next = queue?.get(next.nonce + 1)) run.push(next);
    return run;
  }

  remove(matches: (transaction: SentTransaction) => boolean): void {
    for (const [sender, queue] of this.#bySender) {
      for (const [nonce, transaction] of queue) if (matches(transaction)) queue.delete(nonce);
      if (queue.size === 0) this.#bySender.delete(sender);
    }
  }

  #malformed({ chainId, legacy, gas, tip, feeCap }: SentTransaction): Objection | undefined {
    if (chainId !== CHAIN_ID) return 'chain';
    if (this.rules.legacy && !legacy) return 'type';
    if (gas < 21_000n) return 'gas';
    if (tip > feeCap) return 'tip';
    return tip < this.rules.priceLimit ? 'cheap' : undefined;
  }

  #unwelcome(
    transaction: SentTransaction,
    account: Account,
    queue: ReadonlyMap<number, SentTransaction>,
  ): Objection | undefined {
    const { from, nonce } = transaction;
    const rival = queue.get(nonce);
    if (rival?.hash === transaction.hash) return 'known';
    if (nonce < account.nonce) return 'nonceLow';
    if (account.delegated && nonce > account.nonce) return 'delegated';
    if (this.rules.sequencer) {
      if (nonce > account.nonce + this.executable(from, account.nonce).length) return 'nonceHigh';
    }

    let cost = this.#cost(transaction);
    for (const other of queue.values()) if (other !== rival) cost += this.#cost(other);
    if (cost > account.balance) return 'funds';

    if (!rival) return queue.size >= this.rules.capacity ? 'full' : undefined;
    const outbids = (field: 'tip' | 'feeCap'): boolean =>
      transaction[field] > rival[field] && transaction[field] * 10n >= rival[field] * 11n;
    return outbids('tip') && outbids('feeCap') ? undefined : 'rival';
  }

  #cost(transaction: SentTransaction): bigint {
    const { value, gas, feeCap } = transaction;
    return value + gas * feeCap + this.rules.extraFee(transaction);
  }
}
