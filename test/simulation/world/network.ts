import { hash } from 'node:crypto';
import type { ChainPlan } from '../plan.ts';
import type { Run } from '../run.ts';

/** Marks what must never reach a log or an event. */
export const SIGNED = 'signed-bytes:';
export const COIN = 'COIN';
export const TOKEN = 'TOKEN';
/** The house, when it fills its wallets from outside. */
export const FUNDER = 'funder';
export const BASE_FEE = 10n;

export interface Leg {
  /** Known to the world and the checker. Sluice learns it only through `reference`. */
  withdrawalId: string | null;
  reference: string;
  /** For a collection: the deposit address that pays, in place of the wallet. */
  source?: string;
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
  results: { taken: bigint; credited: bigint; lacked?: true; unclear?: true }[];
}

/** A transfer from outside, to a wallet or a deposit address. */
export interface Arrival {
  hash: string;
  from: string;
  to: string;
  asset: string;
  units: bigint;
  /** A contract sent it, so no scan shows it. */
  hidden?: 'traced' | 'untraced';
}

interface Block {
  hash: string;
  /** Balances and counters afterwards. */
  state: ReadonlyMap<string, bigint>;
  landed: Landed[];
  arrivals: Arrival[];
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

  arrivalsAfter(height: number): { arrival: Arrival; height: number }[] {
    return this.blocks
      .slice(height + 1)
      .flatMap(({ arrivals }, at) =>
        arrivals.map((arrival) => ({ arrival, height: height + 1 + at })),
      );
  }

  hashAt(height: number): string {
    return this.blocks[height]?.hash ?? '';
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
  readonly #arrivals: Arrival[] = [];
  #serial = 0;
  /** When its endpoints next have room for a call. */
  #freeAt = 0;

  constructor(
    private readonly run: Run,
    readonly plan: ChainPlan,
    readonly name = `main:${plan.id}`,
  ) {
    const state = new Map(
      plan.wallets.flatMap(({ address, coin, token }) => [
        [`${address} ${COIN}`, coin],
        [`${address} ${TOKEN}`, token],
      ]),
    );
    this.tip = new View([{ hash: 'genesis', state, landed: [], arrivals: [] }], plan.finalityDepth);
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
    this.send({ from: FUNDER, to: address, asset, units });
  }

  send(transfer: Omit<Arrival, 'hash'>): Arrival {
    const arrival = { hash: `0xin${++this.#serial}`, ...transfer };
    this.#arrivals.push(arrival);
    return arrival;
  }

  isPending(hash: string): boolean {
    return this.pool.has(hash) || this.#arrivals.some((arrival) => arrival.hash === hash);
  }

  /** How long a call must wait to keep within the endpoints' plan. Null if that is too long. */
  takeTurn(maxWaitMs: number): number | null {
    const { scheduler, plan } = this.run;
    const waitMs = Math.max(0, this.#freeAt - scheduler.now);
    if (waitMs > maxWaitMs) return null;
    this.#freeAt = scheduler.now + waitMs + 1000 / plan.callsPerSecond;
    return waitMs;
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
    const arrivals = this.#arrivals.splice(0);
    for (const { to, asset, units } of arrivals) add(state, `${to} ${asset}`, units);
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
    const block = { hash: `block-${++this.#serial}`, state, landed, arrivals };
    this.tip = new View([...blocks, block], this.plan.finalityDepth);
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
    // Some land again in these blocks, some later, and some never.
    const undone = old.arrivalsAfter(base.height).map(({ arrival }) => arrival);
    const again = () => {
      for (const arrival of undone.splice(0)) {
        (this.run.dice.chance(0.3) ? this.#arrivals : undone).push(arrival);
      }
    };
    while (this.tip.height < old.height) {
      again();
      this.mine();
    }
    again();
  }

  #execute(transaction: Transaction, state: Map<string, bigint>, height: number): Landed {
    const { from, counter, sequence, legs } = transaction;
    state.set(counter, BigInt(sequence + 1));
    add(state, `${from} ${COIN}`, -this.baseFee);
    const results = legs.map(({ source = from, to, asset, units }): Landed['results'][number] => {
      const nothing = { taken: 0n, credited: 0n };
      // A closed account has been opened again by the time of a restore.
      if (to.startsWith('reverts') || (to.startsWith('closed') && !this.run.wasRestored))
        return nothing;
      if ((state.get(`${source} ${asset}`) ?? 0n) < units) return { ...nothing, lacked: true };
      // It takes one transfer, and sends any other back in a way that proves nothing.
      if (to.startsWith('once') && state.has(`${to} ${asset}`))
        return { ...nothing, unclear: true };
      const credited = to.startsWith('short') ? units - 1n : units;
      add(state, `${source} ${asset}`, -units);
      // Other balances would only be copied from block to block.
      if (to.startsWith(this.plan.id) || to.startsWith('once'))
        add(state, `${to} ${asset}`, credited);
      return { taken: units, credited };
    });
    return { transaction, height, fee: this.baseFee, results };
  }
}

function add(state: Map<string, bigint>, key: string, units: bigint): void {
  state.set(key, (state.get(key) ?? 0n) + units);
}
