import { largest } from '../../core/amount.ts';

export const SIGNATURE_FEE = 5000n;

const MICRO = 1_000_000n;
const RAISE_FACTOR = 10n;
const LEAST_RAISED_PRICE = 10_000n;

/**
 * Compute units to ask for. The priority fee is charged on these, not on what is used, but running
 * out costs the whole transaction. They allow for the original Token and Memo programs, which use
 * far more than their rewrites, and for a token account whose address takes many tries to derive.
 */
export function computeLimit(work: {
  tokenTransfers: number;
  opens: boolean;
  memo: string | null;
}): number {
  const bytes = Buffer.byteLength(work.memo ?? '');
  const perByte = bytes === work.memo?.length ? 500 : 2500;
  const memo = bytes > 0 ? 10_000 + bytes * perByte : 0;
  return 1000 + work.tokenTransfers * 30_000 + (work.opens ? 90_000 : 0) + memo;
}

/** With one signature. */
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

/**
 * Nodes report the least that recent blocks charged, which is often zero while most transactions
 * are being dropped. So an expiry is the only sure sign of a low bid. Each takes a minute and a
 * half to prove, which is why the steps are large.
 */
export function raisedAfterExpiry(market: Market, expiredPrice: bigint): Market {
  const wanted = largest([market.wanted, expiredPrice * RAISE_FACTOR, LEAST_RAISED_PRICE]);
  return { ...market, wanted };
}

/** Undefined when `budget`, in lamports, does not cover what the market needs. */
export function choosePrice(market: Market, limit: number, budget: bigint): bigint | undefined {
  if (transactionFee(limit, market.needed) > budget) return undefined;
  const affordable = ((budget - SIGNATURE_FEE) * MICRO) / BigInt(limit);
  return market.wanted < affordable ? market.wanted : affordable;
}
