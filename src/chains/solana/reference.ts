import { base58 } from '@scure/base';
import { invariant } from '../../core/errors.ts';

// A payment's reference rides as a read-only account of its transfer, as in Solana Pay. That makes
// equal payments different transactions, and leaves the user's memo as the only one: an exchange
// that credits deposits by memo may not cope with two.

const TAG = Buffer.from('sluic');
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz0123456789-';
const BASE = BigInt(ALPHABET.length + 1);
/** 38 to the 40th is under 2 to the 216th, which is what the tag leaves. */
const HEX_DIGITS = 2 * (32 - TAG.length);

export function referenceAddress(reference: string): string {
  invariant(/^[a-z0-9-]{1,40}$/.test(reference), 'a reference is at most 40 of [a-z0-9-]');
  let packed = 0n;
  for (const letter of reference) packed = packed * BASE + BigInt(ALPHABET.indexOf(letter) + 1);
  const body = Buffer.from(packed.toString(16).padStart(HEX_DIGITS, '0'), 'hex');
  return base58.encode(Buffer.concat([TAG, body]));
}

/** Null for any other address. */
export function referenceIn(address: string): string | null {
  const bytes = Buffer.from(base58.decode(address));
  if (bytes.length !== 32 || !TAG.equals(bytes.subarray(0, TAG.length))) return null;
  let reference = '';
  for (let rest = BigInt(`0x${bytes.toString('hex', TAG.length)}`); rest > 0n; rest /= BASE) {
    const letter = ALPHABET[Number(rest % BASE) - 1];
    if (!letter) return null;
    reference = letter + reference;
  }
  return reference || null;
}
