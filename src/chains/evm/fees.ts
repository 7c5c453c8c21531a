import { largest, smallest } from '../../core/amount.ts';
import type { Fees } from './transaction.ts';

/** More than an unsigned token transfer can take, and how much of that is not its data. */
export const QUOTED_BYTES = 200;
const ENVELOPE_BYTES = 132;

/** What the chain asks for now. */
export interface Prices {
  /** There is no base fee, and `tip` is the whole gas price. */
  legacy: boolean;
  baseFee: bigint;
  tip: bigint;
  /** The most that a transaction of `QUOTED_BYTES` pays beside its gas, as on OP Stack. */
  extraFee: bigint;
}

/** What recent blocks took in tips, whatever the node suggests. */
export interface PaidTips {
  /** Most blocks took nothing cheaper. An empty block would have taken anything. */
  floor: bigint;
  /** The middle of the blocks that hold transactions. */
  typical: bigint;
}

/** Medians, so that one block of overpaid transactions sets no price. */
export function paidTips(
  blocks: readonly { low: bigint; middle: bigint; empty: boolean }[],
): PaidTips {
  return {
    floor: median(blocks.map(({ low, empty }) => (empty ? 0n : low))),
    typical: median(blocks.filter(({ empty }) => !empty).map(({ middle }) => middle)),
  };
}

function median(values: readonly bigint[]): bigint {
  return values.toSorted((a, b) => Number(a - b))[(values.length - 1) >> 1] ?? 0n;
}

export function pricesFor(prices: Prices, dataBytes: number): Prices {
  const multiple = Math.ceil((ENVELOPE_BYTES + dataBytes) / QUOTED_BYTES);
  return multiple === 1 ? prices : { ...prices, extraFee: prices.extraFee * BigInt(multiple) };
}

export function maxFeeOf(fees: Fees, gas: bigint, prices: Prices): bigint {
  return fees.feeCap * gas + prices.extraFee;
}

/** Survives a doubling of the base fee. */
export function goingFees({ baseFee, tip }: Prices): Fees {
  return { feeCap: 2n * baseFee + tip, tip };
}

/** What an original may use of an allowed cost. The rest is kept for replacements. */
export function budgetOf(ceiling: bigint): bigint {
  return (ceiling * 4n) / 5n;
}

/** Undefined if its budget buys no place in a block. */
export function originalFees(prices: Prices, gas: bigint, ceiling: bigint): Fees | undefined {
  const limit = budgetOf((ceiling - prices.extraFee) / gas);
  if (limit <= 0n || limit < prices.baseFee + prices.tip) return undefined;
  return { feeCap: smallest([goingFees(prices).feeCap, limit]), tip: prices.tip };
}

/**
 * Outbids every earlier attempt, since any of them may be the one in a node's pool, and catches up
 * with the market. Undefined if no raise that a node would take fits the budget.
 */
export function replacementFees(
  earlier: readonly Fees[],
  prices: Prices,
  gas: bigint,
  budget: bigint,
): Fees | undefined {
  const limit = (budget - prices.extraFee) / gas;
  const feeCap = largest(earlier.map((fees) => fees.feeCap));
  const tip = largest(earlier.map((fees) => fees.tip));
  if (raise(feeCap, 100n) > limit) return undefined;

  // 10% is the rule of today's clients. Some have asked for 12.5%, so offer that when it fits.
  const going = goingFees(prices);
  const nextCap = smallest([largest([raise(feeCap, 125n), going.feeCap]), limit]);
  const nextTip = smallest([largest([raise(tip, 125n), going.tip]), nextCap]);
  return { feeCap: nextCap, tip: prices.legacy ? nextCap : nextTip };
}

/** Clients round differently, and one wants a strict increase: round up, and add a wei. */
function raise(fee: bigint, perMille: bigint): bigint {
  return (fee * (1000n + perMille) + 999n) / 1000n + 1n;
}
