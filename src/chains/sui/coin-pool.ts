import { type Coin, totalOf } from './coins.ts';

/** The most coins of one type in one transaction. Sui allows 256 for gas. */
export const MAX_INPUTS = 64;
const MAX_DUST = 8;

/** A wallet's coins of one type, during one round of planning. */
export class CoinPool {
  /** Largest first. */
  #free: Coin[];
  /** The coins of each transaction that has some. */
  readonly leases: Coin[][];
  /** The address balance, which is not a coin until it is redeemed. */
  readonly addressBalance: bigint;

  constructor(free: readonly Coin[], leases: readonly Coin[][], addressBalance: bigint) {
    this.#free = free.toSorted((a, b) => Number(b.balance - a.balance));
    this.leases = [...leases];
    this.addressBalance = addressBalance;
  }

  get free(): readonly Coin[] {
    return this.#free;
  }

  /** Leased coins included. */
  get inCoins(): bigint {
    return totalOf([...this.#free, ...this.leases.flat()]);
  }

  /** The smallest coin that is enough, or else the fewest that are. Leases nothing. */
  find(needed: bigint): Coin[] | undefined {
    const single = this.#free.findLast((coin) => coin.balance >= needed);
    if (single) return [single];
    let total = 0n;
    for (const [index, coin] of this.#free.slice(0, MAX_INPUTS).entries()) {
      total += coin.balance;
      if (total >= needed) return this.#free.slice(0, index + 1);
    }
    return undefined;
  }

  /**
   * Adds a few coins that are under `dust`, or beyond the `keep` largest. Merging them along the
   * way costs nothing, and returns their storage deposits.
   */
  withDust(coins: Coin[], dust: bigint, keep: number): Coin[] {
    const useless = this.#free.filter(
      (coin, rank) => (coin.balance < dust || rank >= keep) && !coins.includes(coin),
    );
    return [...coins, ...useless.slice(-MAX_DUST)].slice(0, MAX_INPUTS);
  }

  lease(coins: Coin[]): void {
    if (coins.length === 0) return;
    this.#free = this.#free.filter((coin) => !coins.includes(coin));
    this.leases.push(coins);
  }
}
