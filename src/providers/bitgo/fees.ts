import type { JsonObject } from '../../core/json.ts';
import type { Prebuild } from './replies.ts';

/** An EVM transaction's price. With no tip, it is a legacy one. */
export interface GasPrice {
  gasLimit: bigint;
  feeCap: bigint;
  tip: bigint | null;
}

export function priceOf({ gasLimit, gasPrice, eip1559 }: Prebuild): GasPrice | undefined {
  if (eip1559) return { gasLimit, feeCap: eip1559.maxFeePerGas, tip: eip1559.maxPriorityFeePerGas };
  return typeof gasPrice === 'bigint' ? { gasLimit, feeCap: gasPrice, tip: null } : undefined;
}

export function costOf({ gasLimit, feeCap }: GasPrice): bigint {
  return gasLimit * feeCap;
}

/** A quarter above all that is known of the price, since BitGo wants a rise of a fifth. */
export function outbid(market: GasPrice, knownFeeCaps: readonly bigint[]): GasPrice {
  let highest = market.feeCap;
  for (const cap of knownFeeCaps) if (cap > highest) highest = cap;
  const feeCap = (highest * 5n) / 4n + 1n;
  if (market.tip === null) return { ...market, feeCap };
  // The tip that BitGo chose is unknown, so the market's rises in step with the cap.
  const tip = market.feeCap > 0n ? (market.tip * feeCap) / market.feeCap + 1n : feeCap;
  return { ...market, feeCap, tip: tip < feeCap ? tip : feeCap };
}

/** As a half-signed transaction has them. */
export function eip1559Of(feeCap: bigint, tip: bigint): Record<string, string> {
  return { maxFeePerGas: feeCap.toString(), maxPriorityFeePerGas: tip.toString() };
}

/** As a fee change takes them: numbers, which hold any real price per gas exactly. */
export function feeChangeOf({ feeCap, tip }: GasPrice): JsonObject {
  if (tip === null) return { fee: Number(feeCap) };
  return { eip1559: { maxFeePerGas: Number(feeCap), maxPriorityFeePerGas: Number(tip) } };
}
