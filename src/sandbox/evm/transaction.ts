import secp256k1 from 'secp256k1';
import {
  type Address,
  bytesToHex,
  getAddress,
  type Hex,
  hexToBytes,
  keccak256,
  pad,
  parseTransaction,
  serializeTransaction,
} from 'viem';
import { publicKeyToAddress } from 'viem/accounts';
import { NodeError } from './anvil.ts';

/** A signed transaction as viem reads it, so that the sandbox shares no code with the adapter. */
export interface SentTransaction {
  raw: Hex;
  hash: Hex;
  chainId: number | undefined;
  legacy: boolean;
  from: Address;
  to: Address | null;
  /** Who it pays: a token transfer's recipient, or else `to`. */
  payee: Address | null;
  nonce: number;
  value: bigint;
  data: Hex;
  gas: bigint;
  feeCap: bigint;
  tip: bigint;
}

export function readTransaction(raw: Hex): SentTransaction {
  try {
    const { r, s, v: _, yParity = 0, ...fields } = parseTransaction(raw);
    const digest = hexToBytes(keccak256(serializeTransaction(fields)));
    const signature = Buffer.concat([r, s].map((half) => hexToBytes(pad(half ?? '0x'))));
    const publicKey = secp256k1.ecdsaRecover(signature, yParity, digest, false);
    const { data = '0x', gasPrice } = fields;
    const to = fields.to ? getAddress(fields.to) : null;
    return {
      raw,
      hash: keccak256(raw),
      chainId: fields.chainId,
      legacy: fields.type === 'legacy',
      from: publicKeyToAddress(bytesToHex(publicKey)),
      to,
      payee: data.startsWith('0xa9059cbb') ? getAddress(`0x${data.slice(34, 74)}`) : to,
      nonce: fields.nonce ?? 0,
      value: fields.value ?? 0n,
      data,
      gas: fields.gas ?? 0n,
      feeCap: fields.maxFeePerGas ?? gasPrice ?? 0n,
      tip: fields.maxPriorityFeePerGas ?? gasPrice ?? 0n,
    };
  } catch {
    throw new NodeError('rlp: the transaction could not be decoded', -32602);
  }
}
