import type { Payment } from '../../core/payment.ts';
import type { Call } from './transaction.ts';

const SELECTORS = {
  transfer: '0xa9059cbb',
  balanceOf: '0x70a08231',
  decimals: '0x313ce567',
  getL1FeeUpperBound: '0xf1c7a58b',
  getOperatorFee: '0x275aedd2',
};

/** Call data for a function whose arguments are all addresses and integers. */
export function callData(name: keyof typeof SELECTORS, ...args: (string | bigint)[]): string {
  const words = args.map((arg) => (typeof arg === 'string' ? arg.slice(2) : arg.toString(16)));
  return SELECTORS[name] + words.map((word) => word.toLowerCase().padStart(64, '0')).join('');
}

export function paymentCall({ asset, units, destination }: Payment): Call {
  if (asset.contract === null) {
    return { to: destination.address.toLowerCase(), value: units, data: '0x' };
  }
  const data = callData('transfer', destination.address, units);
  return { to: asset.contract.toLowerCase(), value: 0n, data };
}

/** Uses up a nonce and pays nobody. */
export function dropCall(wallet: string): Call {
  return { to: wallet.toLowerCase(), value: 0n, data: '0x' };
}

/** Whom a call pays, going by its own words. Undefined if it is not a plain transfer. */
export function intentOf(
  call: Call,
): { to: string; contract: string | null; units: bigint } | undefined {
  const { to, value, data } = call;
  if (data === '0x') return { to, contract: null, units: value };
  if (value !== 0n || data.length < 138 || !data.startsWith(SELECTORS.transfer)) return undefined;
  return { to: `0x${data.slice(34, 74)}`, contract: to, units: BigInt(`0x${data.slice(74, 138)}`) };
}
