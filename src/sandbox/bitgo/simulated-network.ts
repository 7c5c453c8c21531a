import { randomBytes } from 'node:crypto';
import type { Arrival, Fees, Inclusion, Movement, Network, Payout } from './model.ts';

interface SimulatedOptions {
  /** BitGo's coin ids by symbol, the native coin first. */
  refs: Record<string, string>;
  newAddress(): string;
  /** What a wallet pays for each transaction. */
  fee: bigint;
}

/** A ledger in memory for a chain that the sandbox has no node of. Blocks come from `mine`. */
export class SimulatedNetwork implements Network {
  readonly coin: string;
  readonly refs: Record<string, string>;
  readonly contractWallets = false;
  /** Everything that was credited, oldest first. */
  readonly credits: Arrival[] = [];
  /** While held, no block is made. */
  held = false;

  readonly #options: SimulatedOptions;
  readonly #wallets = new Set<string>();
  readonly #balances = new Map<string, bigint>();
  readonly #pending = new Map<string, Movement>();
  readonly #mined = new Map<string, { height: number; succeeded: boolean }>();
  #height = 0;
  #scanned = 0;

  constructor(options: SimulatedOptions) {
    this.#options = options;
    this.refs = options.refs;
    this.coin = Object.values(options.refs)[0] ?? '';
  }

  /** Pays from outside, in a block of its own. Gives the hash. */
  deposit(movement: Omit<Arrival, 'txid'>): string {
    const txid = randomBytes(32).toString('hex');
    this.#height += 1;
    this.#mined.set(txid, { height: this.#height, succeeded: true });
    this.#credit(movement, txid);
    return txid;
  }

  mine(): void {
    this.#height += 1;
    for (const [txid, movement] of this.#pending) {
      const { from, coin, units } = movement;
      this.#add(from, this.coin, -this.#options.fee);
      const succeeded = this.#held(from, coin) >= units;
      this.#mined.set(txid, { height: this.#height, succeeded });
      if (!succeeded) continue;
      this.#add(from, coin, -units);
      this.#credit(movement, txid);
    }
    this.#pending.clear();
  }

  async open(): Promise<string> {
    const address = this.#options.newAddress();
    this.#wallets.add(address);
    return address;
  }

  openReceiveAddress(): Promise<string> {
    return this.open();
  }

  async balance(address: string, coin: string): Promise<bigint> {
    return this.#held(address, coin);
  }

  fees(): Fees {
    return { gasLimit: 1n, maxFeePerGas: this.#options.fee, maxPriorityFeePerGas: 0n };
  }

  async broadcast({ from, to, coin, units, memo }: Payout): Promise<string> {
    const txid = randomBytes(32).toString('hex');
    this.#pending.set(txid, { from, to, coin, units, memo });
    return txid;
  }

  async inclusion(txid: string): Promise<Inclusion | null> {
    const mined = this.#mined.get(txid);
    if (!mined) return null;
    return { ...mined, confirmations: this.#height - mined.height + 1, fee: this.#options.fee };
  }

  async arrivals(): Promise<Arrival[]> {
    const fresh = this.credits.slice(this.#scanned);
    this.#scanned = this.credits.length;
    return fresh.filter(({ to }) => this.#wallets.has(to));
  }

  #credit(movement: Movement, txid: string): void {
    this.#add(movement.to, movement.coin, movement.units);
    this.credits.push({ ...movement, txid });
  }

  #held(address: string, coin: string): bigint {
    return this.#balances.get(`${address} ${coin}`) ?? 0n;
  }

  #add(address: string, coin: string, units: bigint): void {
    this.#balances.set(`${address} ${coin}`, this.#held(address, coin) + units);
  }
}
