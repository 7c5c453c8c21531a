import { hash } from 'node:crypto';
import type { ChainPlan } from '../plan.ts';
import type { Run } from '../run.ts';

/** Marks what must never reach a log or an event. */
export const SIGNED = 'signed-bytes:';
export const COIN = 'COIN';
export const TOKEN = 'TOKEN';
export const BASE_FEE = 10n;

export interface Leg {
  /** Known to the world and the checker. Sluice learns it only through `reference`. */
  withdrawalId: string | null;
  reference: string;
  to: string;
  asset: string;
  units: bigint;
}

export interface Transaction {
  hash: string;
  from: string;
  /** It lands only when this counter (a nonce, a seqno, an object's version) is at `sequence`. */
  counter: string;
  sequence: number;
  /** The last height at which it can land. */
  expiresAt: number | null;
  bid: bigint;
  legs: Leg[];
}

export interface Landed {
  transaction: Transaction;
  height: number;
  fee: bigint;
  /** What each leg took from the wallet and gave to its recipient. */
  results: { taken: bigint; credited: bigint; lacked: boolean }[];
}

interface Block {
  /** Balances and counters afterwards. */
  state: ReadonlyMap<string, bigint>;
  landed: Landed[];
}

/** The chain as far as some block, which may since have been orphaned. */
export class View {
  readonly height: number;

  constructor(
    readonly blocks: readonly Block[],
    private readonly finalityDepth: number,
  ) {
    this.height = blocks.length - 1;
  }

  get final(): View {
    return this.back(this.finalityDepth);
  }

  back(depth: number): View {
    return new View(this.blocks.slice(0, Math.max(1, this.height + 1 - depth)), this.finalityDepth);
  }

  balance(address: string, asset: string): bigint {
    return this.blocks[this.height]?.state.get(`${address} ${asset}`) ?? 0n;
  }

  count(counter: string): number {
    return Number(this.blocks[this.height]?.state.get(counter) ?? 0n);
  }

  landedAfter(height: number): Landed[] {
    return this.blocks.slice(height + 1).flatMap(({ landed }) => landed);
  }

  find(matches: (transaction: Transaction) => boolean): Landed | undefined {
    for (let height = this.height; height > 0; height--) {
      const found = this.blocks[height]?.landed.find(({ transaction }) => matches(transaction));
      if (found) return found;
    }
    return undefined;
  }

  /** Whether a block built on this one could still hold it. */
  admits({ counter, sequence, expiresAt }: Transaction): boolean {
    return this.count(counter) <= sequence && (expiresAt === null || expiresAt > this.height);
  }
}

/** A chain. It forgets nothing that it was ever shown, and may mine it whenever the rules allow. */
export class Network {
  tip: View;
  baseFee = BASE_FEE;
  readonly pool = new Map<string, Transaction>();
  /** Tips that lost a reorg, which an endpoint may still be on. */
  orphans: View[] = [];

  readonly #signed = new Map<string, Transaction>();
  readonly #seen = new Set<Transaction>();
  readonly #arrivals: [string, bigint][] = [];

  constructor(
    private readonly run: Run,
    readonly plan: ChainPlan,
  ) {
    const state = new Map(
      plan.wallets.flatMap(({ address, coin, token }) => [
        [`${address} ${COIN}`, coin],
        [`${address} ${TOKEN}`, token],
      ]),
    );
    this.tip = new View([{ state, landed: [] }], plan.finalityDepth);
  }

  /** The same content gives the same hash, as with a real deterministic signature. */
  sign(content: Omit<Transaction, 'hash'>): Transaction {
    const text = JSON.stringify(content, (_, value) =>
      typeof value === 'bigint' ? String(value) : value,
    );
    const id = `0x${hash('sha1', text).slice(0, 12)}`;
    if (!this.#signed.has(id)) this.#signed.set(id, { ...content, hash: id });
    return this.decode(id);
  }

  decode(payload: string): Transaction {
    const transaction = this.#signed.get(payload.replace(SIGNED, ''));
    if (!transaction) throw new Error(`Nobody signed ${payload}`);
    return transaction;
  }

  /** False if the node refuses it. */
  accept(transaction: Transaction): boolean {
    this.#seen.add(transaction);
    if (!this.tip.admits(transaction)) return false;
    for (const rival of this.pool.values()) {
      if (rival === transaction) return true;
      if (rival.counter !== transaction.counter || rival.sequence !== transaction.sequence)
        continue;
      if (rival.bid >= transaction.bid) return false;
      this.pool.delete(rival.hash);
    }
    this.pool.set(transaction.hash, transaction);
    return true;
  }

  fund(address: string, asset: string, units: bigint): void {
    this.#arrivals.push([`${address} ${asset}`, units]);
  }

  /** Whatever has not landed is gone for good. */
  forget(): void {
    this.#seen.clear();
    this.pool.clear();
  }

  /** Nothing is waiting, and all that has happened is final. */
  isStill(): boolean {
    const { tip } = this;
    const settled = tip.blocks[tip.final.height]?.state;
    const unchanged = [...(tip.blocks[tip.height]?.state ?? [])].every(
      ([key, value]) => settled?.get(key) === value,
    );
    return unchanged && this.pool.size + this.#arrivals.length === 0;
  }

  mine(): void {
    const { run } = this;
    const { blocks, final } = this.tip;
    for (const transaction of this.#seen) {
      if (!final.admits(transaction)) this.#seen.delete(transaction);
      else if (run.strikes('replay')) this.pool.set(transaction.hash, transaction);
    }
    const state = new Map(blocks.at(-1)?.state);
    for (const [key, units] of this.#arrivals.splice(0)) {
      state.set(key, (state.get(key) ?? 0n) + units);
    }
    const landed: Landed[] = [];
    for (const transaction of [...this.pool.values()].sort((a, b) => a.sequence - b.sequence)) {
      const { hash, counter, sequence, bid, from } = transaction;
      const next = Number(state.get(counter) ?? 0n);
      const expired = !this.tip.admits(transaction) || next > sequence;
      if (expired || run.strikes('eviction')) this.pool.delete(hash);
      else if (next === sequence && bid >= this.baseFee && !run.strikes('slow inclusion')) {
        if ((state.get(`${from} ${COIN}`) ?? 0n) < this.baseFee) continue;
        landed.push(this.#execute(transaction, state, blocks.length));
        this.pool.delete(hash);
      }
    }
    this.tip = new View([...blocks, { state, landed }], this.plan.finalityDepth);
    this.orphans = this.orphans.filter(({ height }) => height + 3 > this.tip.height);
    run.checker.mined(this, landed);
  }

  /** Replaces the newest blocks with as many others. */
  reorganise(depth: number): void {
    const old = this.tip;
    const base = old.back(depth);
    this.orphans.push(old);
    this.tip = base;
    for (const { transaction } of old.landedAfter(base.height)) {
      if (this.run.dice.chance(0.5)) this.pool.set(transaction.hash, transaction);
    }
    while (this.tip.height < old.height) this.mine();
  }

  #execute(transaction: Transaction, state: Map<string, bigint>, height: number): Landed {
    const { from, counter, sequence, legs } = transaction;
    const take = (asset: string, units: bigint): boolean => {
      const left = (state.get(`${from} ${asset}`) ?? 0n) - units;
      if (left >= 0n) state.set(`${from} ${asset}`, left);
      return left >= 0n;
    };
    state.set(counter, BigInt(sequence + 1));
    take(COIN, this.baseFee);
    const results = legs.map(({ to, asset, units }) => {
      if (to.startsWith('reverts')) return { taken: 0n, credited: 0n, lacked: false };
      if (!take(asset, units)) return { taken: 0n, credited: 0n, lacked: true };
      return { taken: units, credited: to.startsWith('short') ? units - 1n : units, lacked: false };
    });
    return { transaction, height, fee: this.baseFee, results };
  }
}
