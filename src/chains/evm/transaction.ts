import { keccak } from './keccak.ts';
import { decodeList, encodeList, fromInteger, type Item, toInteger } from './rlp.ts';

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

const DYNAMIC_FEE_TYPE = '02';

/** What the key signs. */
export function signingDigest(transaction: Transaction): Uint8Array {
  const placeholder = transaction.legacy ? [fromInteger(transaction.chainId), '', ''] : [];
  return keccak(Buffer.from(encode(transaction, placeholder), 'hex'));
}

/** `signature` is r, s and the recovery id, as a `Signer` gives them. */
export function serialize(transaction: Transaction, signature: Uint8Array): string {
  const hex = Buffer.from(signature).toString('hex');
  const [r, s] = [hex.slice(0, 64), hex.slice(64, 128)];
  const parity = toInteger(hex.slice(128));
  const v = transaction.legacy ? BigInt(transaction.chainId) * 2n + 35n + parity : parity;
  return `0x${encode(transaction, [fromInteger(v), unpadded(r), unpadded(s)])}`;
}

export function hashOf(payload: string): string {
  return `0x${keccak(Buffer.from(payload.slice(2), 'hex')).toString('hex')}`;
}

/** Reads back what `serialize` wrote. */
export function deserialize(payload: string): { transaction: Transaction; signature: Buffer } {
  const legacy = !payload.startsWith(DYNAMIC_FEE_TYPE, 2);
  const items = decodeList(payload.slice(legacy ? 2 : 4));
  if (items.length !== (legacy ? 9 : 12)) throw new RangeError('not a signed transfer');
  const [nonce, tip] = items.slice(legacy ? 0 : 1);
  const [feeCap, gas, to, value, data] = items.slice(legacy ? 1 : 3);
  const [last, r, s] = items.slice(-3);
  const v = toInteger(last);
  const parity = legacy ? (v - 35n) % 2n : v;
  return {
    transaction: {
      legacy,
      chainId: Number(legacy ? (v - 35n) / 2n : toInteger(items[0])),
      nonce: Number(toInteger(nonce)),
      tip: toInteger(tip),
      feeCap: toInteger(feeCap),
      gas: toInteger(gas),
      to: `0x${to}`,
      value: toInteger(value),
      data: `0x${data}`,
    },
    signature: Buffer.from(`${r?.padStart(64, '0')}${s?.padStart(64, '0')}0${parity}`, 'hex'),
  };
}

function encode(transaction: Transaction, ending: readonly Item[]): string {
  const { chainId, nonce, tip, feeCap, gas, to, value, data } = transaction;
  const shared = [fromInteger(feeCap), fromInteger(gas), to.slice(2), fromInteger(value)];
  if (transaction.legacy) {
    return encodeList([fromInteger(nonce), ...shared, data.slice(2), ...ending]);
  }
  const opening = [fromInteger(chainId), fromInteger(nonce), fromInteger(tip)];
  return DYNAMIC_FEE_TYPE + encodeList([...opening, ...shared, data.slice(2), null, ...ending]);
}

function unpadded(hex: string): string {
  return hex.replace(/^(00)+/, '');
}
