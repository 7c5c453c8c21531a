import type { Cluster } from './cluster.ts';
import { priorityFees } from './replies.ts';

const SIGNATURE_FEE = 5000n;

const MICRO = 1_000_000n;
const MARKET_TTL_POLLS = 5;
const REMEMBERED_BIDS = 256;

/**
 * Compute units to ask for. The priority fee is charged on these, not on what is used, but running
 * out costs the whole transaction. They allow for the original Token and Memo programs, which use
 * far more than their rewrites, and for a token account whose address takes many tries to derive.
 */
export function computeLimit(work: {
  token: boolean;
  opens: boolean;
  memo: string | null;
}): number {
  const bytes = Buffer.byteLength(work.memo ?? '');
  const perByte = bytes === work.memo?.length ? 500 : 2500;
  const memo = bytes > 0 ? 10_000 + bytes * perByte : 0;
  return 1000 + (work.token ? 30_000 : 0) + (work.opens ? 90_000 : 0) + memo;
}

export function transactionFee(limit: number, price: bigint): bigint {
  return SIGNATURE_FEE + (BigInt(limit) * price + MICRO - 1n) / MICRO;
}

/** Prices are in micro-lamports for a compute unit. */
export interface Market {
  /** What it takes to get in. */
  needed: bigint;
  /** What Sluice would like to pay. */
  wanted: bigint;
}

/** Undefined when `budget`, in lamports, does not cover what the market needs. */
export function choosePrice(market: Market, limit: number, budget: bigint): bigint | undefined {
  if (transactionFee(limit, market.needed) > budget) return undefined;
  const affordable = ((budget - SIGNATURE_FEE) * MICRO) / BigInt(limit);
  return market.wanted < affordable ? market.wanted : affordable;
}

/** What recent blocks charged to write to one wallet's accounts. */
export class FeeMarket {
  readonly #cluster: Cluster;
  readonly #bids = new Set<bigint>();
  #cached: { market: Market; at: number } | undefined;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  async read(writable: readonly string[]): Promise<Market> {
    const { options, settings, runtime } = this.#cluster;
    const at = runtime.clock.now();
    if (this.#cached && at - this.#cached.at < MARKET_TTL_POLLS * settings.pollIntervalMs) {
      return this.#cached.market;
    }
    const params = [writable.slice(0, 128)];
    const recent = await this.#cluster.call('getRecentPrioritizationFees', params, priorityFees);

    // A busy wallet's own bids come back as the market, and would keep the price up for ever.
    // Bidding one above the market makes them recognisable.
    const prices = recent
      .map(({ prioritizationFee }) => prioritizationFee)
      .filter((price) => !this.#bids.has(price))
      .sort((a, b) => Number(a - b));
    const needed =
      prices[Math.floor(((prices.length - 1) * options.priorityPercentile) / 100)] ?? 0n;
    const floor = BigInt(options.minPriorityFee);
    const wanted = needed > floor ? needed + 1n : floor;
    this.#remember(wanted);

    this.#cached = { market: { needed, wanted }, at };
    return this.#cached.market;
  }

  #remember(bid: bigint): void {
    this.#bids.add(bid);
    const [oldest = bid] = this.#bids;
    if (this.#bids.size > REMEMBERED_BIDS) this.#bids.delete(oldest);
  }
}
