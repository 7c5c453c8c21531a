import {
  type Hex,
  parseTransaction,
  serializeTransaction,
  type TransactionSerializable,
} from 'viem';
import { keccak } from './keccak.ts';

/** What a transaction does. `to` and `data` are lower-case hex with 0x. */
export interface Call {
  to: string;
  value: bigint;
  data: string;
}

/** For each unit of gas. A legacy transaction has one price, which counts as both. */
export interface Fees {
  feeCap: bigint;
  tip: bigint;
}

/** EIP-1559, or EIP-155 when `legacy`. */
export interface Transaction extends Call, Fees {
  legacy: boolean;
  chainId: number;
  nonce: number;
  gas: bigint;
}

/** Of its data, in bytes. */
export function sizeOf({ data }: Call): number {
  return data.length / 2 - 1;
}

/** What the key signs. */
export function signingDigest(transaction: Transaction): Uint8Array {
  return keccak(bytesOf(serializeTransaction(fieldsOf(transaction))));
}

/** `signature` is r, s and the recovery id, as a `Signer` gives them. */
export function serialize(transaction: Transaction, signature: Uint8Array): string {
  const bytes = Buffer.from(signature);
  const [r, s] = [
    `0x${bytes.toString('hex', 0, 32)}`,
    `0x${bytes.toString('hex', 32, 64)}`,
  ] as const;
  const v = 27n + BigInt(bytes.readUInt8(64));
  return serializeTransaction(fieldsOf(transaction), { r, s, v });
}

export function hashOf(payload: string): string {
  return `0x${keccak(bytesOf(payload)).toString('hex')}`;
}

/** Reads back what `serialize` wrote. A field that is left out is a zero. */
export function deserialize(payload: string): { transaction: Transaction; signature: Buffer } {
  const parsed = parseTransaction(payload as Hex);
  const { chainId = 0, nonce = 0, gas = 0n, to, value = 0n, data = '0x', gasPrice = 0n } = parsed;
  const { r = '0x', s = '0x', yParity = 0 } = parsed;
  const legacy = parsed.type === 'legacy';
  if (!to || (!legacy && parsed.type !== 'eip1559')) throw new RangeError('not a signed transfer');
  const feeCap = parsed.maxFeePerGas ?? gasPrice;
  const tip = parsed.maxPriorityFeePerGas ?? gasPrice;
  const words = [r, s].map((half) => half.slice(2).padStart(64, '0')).join('');
  return {
    transaction: { legacy, chainId, nonce, tip, feeCap, gas, to, value, data },
    signature: Buffer.from(`${words}0${yParity}`, 'hex'),
  };
}

function fieldsOf(transaction: Transaction): TransactionSerializable {
  const { legacy, chainId, nonce, tip, feeCap, gas, value } = transaction;
  const [to, data] = [transaction.to as Hex, transaction.data as Hex];
  if (legacy) return { type: 'legacy', chainId, nonce, gas, to, value, data, gasPrice: feeCap };
  const fees = { maxFeePerGas: feeCap, maxPriorityFeePerGas: tip };
  return { type: 'eip1559', chainId, nonce, gas, to, value, data, ...fees };
}

function bytesOf(hex: string): Buffer {
  return Buffer.from(hex.slice(2), 'hex');
}
