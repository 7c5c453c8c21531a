import { LRUCache } from 'lru-cache';
import { Cached } from '../kit/cached.ts';
import type { Market } from './fees.ts';
import type { Network } from './network.ts';
import { priorityFees } from './replies.ts';

/** A bid needs current prices. A quote is only the router's estimate, and idle lanes ask for one. */
const MAX_AGE_POLLS = { bid: 5, quote: 300 };
const REMEMBERED_BIDS = 256;
const MAX_ACCOUNTS = 128;

/** What recent blocks charged to write to one wallet's accounts. */
export class FeeMarket {
  readonly #network: Network;
  readonly #bids = new LRUCache<bigint, true>({ max: REMEMBERED_BIDS });
  readonly #market: Cached<Market>;

  constructor(network: Network, accounts: () => Promise<string[]>) {
    this.#network = network;
    this.#market = new Cached(async () => this.#ask(await accounts()), network.runtime.clock);
  }

  read(purpose: keyof typeof MAX_AGE_POLLS): Promise<Market> {
    return this.#market.get(MAX_AGE_POLLS[purpose] * this.#network.settings.pollIntervalMs);
  }

  /** A busy wallet's own bids come back as the market, and would keep the price up for ever. */
  noteBid(bid: bigint): void {
    this.#bids.set(bid, true);
  }

  async #ask(accounts: readonly string[]): Promise<Market> {
    const { nodes, options } = this.#network;
    const params = [accounts.slice(0, MAX_ACCOUNTS)];
    const prices = (await nodes.call('getRecentPrioritizationFees', params, priorityFees))
      .map(({ prioritizationFee }) => prioritizationFee)
      .filter((price) => !this.#bids.has(price))
      .sort((a, b) => Number(a - b));
    const needed =
      prices[Math.floor(((prices.length - 1) * options.priorityPercentile) / 100)] ?? 0n;
    const floor = BigInt(options.minPriorityFee);
    // One above the market, so that the wallet's own bids can be told from it.
    return { needed, wanted: needed > floor ? needed + 1n : floor };
  }
}
