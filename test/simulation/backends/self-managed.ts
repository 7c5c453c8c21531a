import { largest } from '../../../src/core/amount.ts';
import { isBatchable } from '../../../src/core/batch.ts';
import type { Json } from '../../../src/core/json.ts';
import type { Payment } from '../../../src/core/payment.ts';
import type {
  AttemptDraft,
  Capabilities,
  History,
  HistoryQuery,
  Observation,
  PrepareContext,
  Prepared,
  Replacement,
  ReplaceRequest,
  SendResult,
  StoredSlot,
} from '../../../src/core/sender.ts';
import { MAX_NETWORK_FEE } from '../plan.ts';
import { type Leg, SIGNED, type Transaction, type View } from '../world/network.ts';
import { BaseSender } from './base.ts';
import type { Link } from './link.ts';
import { closed, legOf, observeLanded, outgoing, reason, unpaid } from './reading.ts';

const VALID_BLOCKS = 7;
const GAS_COINS = 6;

const COLLECTIONS_PER_SLOT = 4;

const NOTHING = {
  paymentsPerSlot: 1,
  collectionsPerSlot: COLLECTIONS_PER_SLOT,
  boost: false,
  drop: false,
  cancel: false,
};

const CAPABILITIES: Record<string, Capabilities> = {
  nonce: { ...NOTHING, maxWindow: 64, boost: true, drop: true },
  seqno: { ...NOTHING, maxWindow: 1, paymentsPerSlot: 12 },
  blockhash: { ...NOTHING, maxWindow: 64 },
  objects: { ...NOTHING, maxWindow: GAS_COINS, drop: true },
};

/** Each gas coin's next version, because an endpoint that lags would give one that is spent. */
type Versions = Record<string, number>;

type Guard = Pick<Transaction, 'counter' | 'sequence' | 'expiresAt'>;

const isCollection = ({ source }: Payment): boolean => source !== undefined;

/** A wallet that Sluice signs for. The kinds differ in what keeps a transaction from landing twice. */
export class SelfManagedSender extends BaseSender {
  readonly account = null;
  readonly #network = this.link.network;
  readonly #kind = this.#network.plan.kind;
  readonly ordered = this.#kind === 'nonce' || this.#kind === 'seqno';

  constructor(
    link: Link,
    address: string,
    private readonly signs: boolean,
  ) {
    super(link, address);
  }

  capabilities(): Capabilities {
    const usual = { ...(CAPABILITIES[this.#kind] as Capabilities) };
    usual[this.#kind === 'seqno' ? 'paymentsPerSlot' : 'maxWindow'] *= this.link.run.plan.load;
    const { batch } = this.#network.plan;
    return batch ? { ...usual, paymentsPerSlot: batch.size } : usual;
  }

  nonces(): Promise<{ latest: number; pending: number }> {
    return this.link.read((view) => {
      const latest = view.count(this.address);
      const pooled = this.#kind === 'nonce' ? this.#pooled().map(({ sequence }) => sequence) : [];
      let pending = latest;
      while (pooled.includes(pending)) pending += 1;
      return { latest, pending };
    });
  }

  async prepare(payments: readonly Payment[], context: PrepareContext, nonce = 0) {
    const { view, bid } = await this.link.read((view) => ({
      view,
      bid: this.#network.baseFee + 2n,
    }));
    this.signOrFail();
    const prepared: Prepared = { drafts: [], refusals: [] };
    const batches: Payment[][] = [];
    const { paymentsPerSlot } = this.capabilities();
    const coins = this.#freeCoins(context);
    const room = this.#kind === 'objects' ? Math.min(context.room, coins.length) : context.room;
    for (const payment of payments) {
      const { withdrawalId } = payment;
      const mayShare = payment.source ? isCollection : this.#mayShare;
      const last = mayShare(payment) && batches.findLast((all) => all.every(mayShare));
      const most = payment.source ? COLLECTIONS_PER_SLOT : paymentsPerSlot;
      const refusal = this.refusalOf(payment);
      if (refusal) prepared.refusals.push(refusal);
      else if (bid > MAX_NETWORK_FEE) {
        prepared.refusals.push({ withdrawalId, retry: 'wait', reason: reason('fees_high') });
      } else if (last && last.length < most) last.push(payment);
      else if (batches.length < room) batches.push([payment]);
      else prepared.refusals.push({ withdrawalId, retry: 'next', reason: reason('busy') });
    }
    const keepsUp = this.#kind === 'objects' || this.#network.plan.batch !== null;
    const upkeep = keepsUp && this.link.run.dice.chance(0.1);
    if (upkeep && batches.length < room) batches.push([]);

    for (const [index, batch] of batches.entries()) {
      const expiresAt = view.height + VALID_BLOCKS;
      const coin = coins[index] ?? '';
      const version = Math.max(view.count(coin), (context.memory as Versions | null)?.[coin] ?? 0);
      const guard = {
        nonce: { counter: this.address, sequence: nonce + index, expiresAt: null },
        seqno: { counter: this.address, sequence: nonce + index, expiresAt },
        blockhash: { counter: `${batch[0]?.reference}@${expiresAt}`, sequence: 0, expiresAt },
        objects: { counter: coin, sequence: version, expiresAt: null },
      }[this.#kind as string] as Guard;
      prepared.drafts.push({
        withdrawalIds: batch.map(({ withdrawalId }) => withdrawalId),
        nonce: this.ordered ? guard.sequence : null,
        attempt: this.#sign(guard, bid, batch.map(legOf)),
        data: guard.counter,
      });
    }
    return prepared;
  }

  async replace(requests: readonly ReplaceRequest[]): Promise<Replacement[]> {
    const baseFee = await this.link.call(() => this.#network.baseFee);
    this.signOrFail();
    return requests.map(({ slot, kind, ceiling }) => {
      const old = this.#newest(slot);
      const bid = largest([old.bid, baseFee]) + 2n;
      if (bid > ceiling) return { refused: reason('fee_ceiling') };
      return { attempt: this.#sign(old, bid, kind === 'drop' ? [] : old.legs) };
    });
  }

  send(slots: readonly StoredSlot[]): Promise<SendResult[]> {
    const transactions = slots.map((slot) => this.#newest(slot));
    for (const transaction of transactions) this.link.run.checker.sent(this.#network, transaction);
    return this.hand(slots, transactions, (transaction) =>
      this.#network.accept(transaction) || this.#network.tip.find((one) => one === transaction)
        ? { result: 'sent' }
        : { result: 'not-sent', reason: reason('refused') },
    );
  }

  observe(slots: readonly StoredSlot[], memory?: Json): Promise<(Observation | null)[]> {
    return this.link.read((view) => {
      const versions = { ...(memory as Versions | null) };
      return slots.map((slot) => {
        if (this.link.run.strikes('failed look-up')) return null;
        const observation = this.#observe(slot, view);
        if (this.#kind !== 'objects' || observation.progress !== 'closed') return observation;
        const { counter, sequence } = this.#newest(slot);
        versions[counter] = Math.max(versions[counter] ?? 0, sequence + 1);
        return { ...observation, memory: { ...versions } };
      });
    });
  }

  async history({ cursor, known }: HistoryQuery): Promise<History> {
    if (cursor !== null && (cursor as number) < this.#network.tip.final.height - 3) {
      this.link.needsOldBlocks();
    }
    const { transactions, next } = await this.link.read((view) => {
      const since = (cursor as number | null) ?? view.height;
      const landed = view.landedAfter(since).map(({ transaction }) => transaction);
      const own = landed.filter(({ from }) => from === this.address);
      return {
        transactions: [...own, ...this.#pooled()],
        next: Math.max(since, view.final.height),
      };
    });
    const ours = await known(transactions.map(({ hash }) => hash));
    const unknown = [...new Set(transactions)].filter(({ hash }) => !ours.has(hash));
    return { unknown: unknown.map((one) => this.#outgoing(one)), cursor: next, more: false };
  }

  readonly #mayShare = (payment: Payment): boolean =>
    !payment.source &&
    (this.#kind === 'seqno' ? !payment.alone : isBatchable(payment, this.#network.plan.batch));

  #observe(slot: StoredSlot, view: View): Observation {
    const newest = this.#newest(slot);
    const { counter, sequence } = newest;
    const landed = view.find((one) => one.counter === counter && one.sequence === sequence);
    if (landed && slot.attempts.some(({ key }) => key === landed.transaction.hash)) {
      return observeLanded(slot.payments, landed, view, this.#network.plan);
    }
    const { final } = view;
    const undecided: Observation = { progress: 'pending', reason: reason('nonce_used') };
    if (final.admits(newest)) {
      if (landed) return undecided;
      return { progress: this.#network.pool.has(newest.hash) ? 'pending' : 'unseen' };
    }
    const lapsed = closed(slot.payments, unpaid('lapsed'));
    if (!landed) return { ...lapsed, nonceUnused: this.ordered };
    if (landed.height > final.height) return undecided;
    return { ...lapsed, foreignTx: this.#outgoing(landed.transaction) };
  }

  #sign({ counter, sequence, expiresAt }: Guard, bid: bigint, legs: Leg[]): AttemptDraft {
    if (!this.signs) this.link.run.fail('signed with no key', this.address);
    const content = { from: this.address, counter, sequence, expiresAt, bid, legs };
    const { hash } = this.#network.sign(content);
    return { key: hash, txHash: hash, payload: SIGNED + hash, maxFee: bid };
  }

  #newest({ attempts }: StoredSlot): Transaction {
    return this.#network.decode(attempts.at(-1)?.payload ?? '');
  }

  #pooled(): Transaction[] {
    return [...this.#network.pool.values()].filter(({ from }) => from === this.address);
  }

  #freeCoins({ live }: PrepareContext): string[] {
    const length = GAS_COINS * this.link.run.plan.load;
    const coins = Array.from({ length }, (_, index) => `${this.address}/coin-${index}`);
    const busy = new Set(live.map(({ data }) => data));
    return coins.filter((coin) => !busy.has(coin));
  }

  /** A plain transfer on a nonce chain has no room for a reference. */
  #outgoing({ hash, from, sequence, legs }: Transaction) {
    const nonce = this.ordered ? sequence : null;
    return outgoing({ id: hash, from, nonce, legs }, this.#kind !== 'nonce');
  }
}
