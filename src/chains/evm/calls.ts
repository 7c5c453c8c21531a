import {
  decodeAbiParameters,
  encodeFunctionData,
  type Hex,
  parseAbi,
  prepareEncodeFunctionData,
} from 'viem';
import type { Payment } from '../../core/payment.ts';
import { addressIn } from './address.ts';
import type { Call } from './transaction.ts';

const abi = parseAbi([
  'function transfer(address to, uint256 units) returns (bool)',
  'function balanceOf(address owner) view returns (uint256)',
  'function decimals() view returns (uint8)',
  'function allowance(address owner, address spender) view returns (uint256)',
  'function approve(address spender, uint256 units) returns (bool)',
]);
// Prepared once, since finding a selector takes a hash.
const transfer = prepareEncodeFunctionData({ abi, functionName: 'transfer' });
const balanceOf = prepareEncodeFunctionData({ abi, functionName: 'balanceOf' });

/** In hex digits: 0x and the selector, and then two words. */
const TRANSFER_DATA = { arguments: 10, length: 138 };

/** Read as an address, the payee would be given a checksum, which costs more than all the rest. */
const TRANSFER_AS_WORDS = [{ type: 'bytes32' }, { type: 'uint256' }] as const;

export const MAX_UNITS = 2n ** 256n - 1n;

/** One transfer that a call asks for. */
export interface Intent {
  /** The deposit address that it collects from. */
  source?: string;
  to: string;
  /** In lower case. Null for the coin. */
  contract: string | null;
  units: bigint;
}

type Read = Pick<Call, 'to' | 'data'>;

export function balanceOfCall(token: string, owner: string): Read {
  return { to: token, data: encodeFunctionData({ ...balanceOf, args: [lower(owner)] }) };
}

export function decimalsCall(token: string): Read {
  return { to: token, data: encodeFunctionData({ abi, functionName: 'decimals' }) };
}

export function allowanceCall(token: string, owner: string, spender: string): Read {
  const args = [lower(owner), lower(spender)] as const;
  return { to: token, data: encodeFunctionData({ abi, functionName: 'allowance', args }) };
}

export function approveCall(token: string, spender: string, units: bigint): Call {
  const data = encodeFunctionData({ abi, functionName: 'approve', args: [lower(spender), units] });
  return { to: lower(token), value: 0n, data };
}

export function paymentCall({ asset, units, destination }: Payment): Call {
  const to = lower(destination.address);
  if (asset.contract === null) return { to, value: units, data: '0x' };
  return transferCall(asset.contract, to, units);
}

export function transferCall(token: string, to: string, units: bigint): Call {
  const data = encodeFunctionData({ ...transfer, args: [lower(to), units] });
  return { to: lower(token), value: 0n, data };
}

/** Uses up a nonce and pays nobody. */
export function dropCall(wallet: string): Call {
  return { to: lower(wallet), value: 0n, data: '0x' };
}

/** Whom a call pays, going by its own words. Undefined if it is not a plain transfer. */
export function intentOf(call: Call): Intent | undefined {
  const { to, value, data } = call;
  if (data === '0x') return { to, contract: null, units: value };
  const isTransfer = data.startsWith(transfer.functionName) && data.length >= TRANSFER_DATA.length;
  if (value !== 0n || !isTransfer) return undefined;
  const words: Hex = `0x${data.slice(TRANSFER_DATA.arguments)}`;
  const [payee, units] = decodeAbiParameters(TRANSFER_AS_WORDS, words);
  return { to: addressIn(payee), contract: to, units };
}

function lower(address: string): Hex {
  return address.toLowerCase() as Hex;
}
