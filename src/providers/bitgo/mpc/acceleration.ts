import { parseTransaction } from 'viem';
import { largest } from '../../../core/amount.ts';
import type { JsonObject } from '../../../core/json.ts';
import type { UnsignedTx } from './replies.ts';

/**
 * The intent that replaces a pending EVM transaction. It bids a quarter above both that one's
 * price and the going price, which is read from a transaction that BitGo has just built.
 */
export function accelerationOf(
  txid: string,
  pending: UnsignedTx,
  fresh: UnsignedTx,
): { intent: JsonObject; maxFee: bigint } {
  const [old, market] = [priceOf(pending), priceOf(fresh)];
  const outbid = (...prices: bigint[]): bigint => (largest(prices) * 5n) / 4n + 1n;
  const feeCap = outbid(old.feeCap, market.feeCap);
  const prices =
    old.tip === undefined
      ? { gasPrice: Number(feeCap) }
      : {
          maxFeePerGas: Number(feeCap),
          maxPriorityFeePerGas: Number(outbid(old.tip, market.tip ?? 0n)),
        };
  const feeOptions = { gasLimit: Number(old.gas), ...prices };
  return { intent: { intentType: 'acceleration', txid, feeOptions }, maxFee: old.gas * feeCap };
}

function priceOf({ signableHex }: UnsignedTx): { gas: bigint; feeCap: bigint; tip?: bigint } {
  const parsed = parseTransaction(`0x${signableHex}`);
  const { gas = 0n } = parsed;
  if (parsed.type === 'legacy') return { gas, feeCap: parsed.gasPrice ?? 0n };
  return { gas, feeCap: parsed.maxFeePerGas ?? 0n, tip: parsed.maxPriorityFeePerGas ?? 0n };
}
