import type { Payment } from '../../core/payment.ts';
import type { Prebuild } from './replies.ts';

/** An EVM transaction's price. With no tip, it is a legacy one. */
export interface GasPrice {
  gasLimit: bigint;
  feeCap: bigint;
  tip: bigint | null;
}

/** How what BitGo built differs from the payment. Undefined if it is the same. */
export function differenceOf(
  prebuild: Prebuild,
  { destination, units }: Payment,
  coins: { native: string; asset: string },
): string | undefined {
  const [recipient, ...others] = prebuild.recipients;
  if (!recipient || others.length > 0 || prebuild.isBatch) return 'number of recipients';
  if (prebuild.hopTransaction) return 'route';
  if (recipient.address.toLowerCase() !== destination.address.toLowerCase()) return 'recipient';
  if (recipient.amount !== units) return 'amount';
  // The SDK's own check passes over `data`, and the wallet would run it.
  if (recipient.data && recipient.data !== '0x') return 'call data';
  if (prebuild.coin !== coins.native && prebuild.coin !== coins.asset) return 'network';
  return (prebuild.token ?? prebuild.coin) === coins.asset ? undefined : 'asset';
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

export function eip1559Of(feeCap: bigint, tip: bigint): Record<string, string> {
  return { maxFeePerGas: feeCap.toString(), maxPriorityFeePerGas: tip.toString() };
}
