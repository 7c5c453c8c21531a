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
  return referenceInKey(Buffer.from(base58.decode(address)));
}

export function referenceInKey(bytes: Buffer): string | null {
  if (bytes.length !== 32 || !TAG.equals(bytes.subarray(0, TAG.length))) return null;
  let reference = '';
  for (let rest = BigInt(`0x${bytes.toString('hex', TAG.length)}`); rest > 0n; rest /= BASE) {
    const letter = ALPHABET[Number(rest % BASE) - 1];
    if (!letter) return null;
    reference = letter + reference;
  }
  return reference || null;
}

/** Which accounts a transaction's instructions use, as it is built and as a node shows it. */
export interface Wiring {
  accountKeys: readonly string[];
  instructions: readonly { accounts: readonly number[] }[];
}

/** Null unless the instruction is one of Sluice's transfers. */
export function referenceCarriedBy(
  { accountKeys }: Wiring,
  instruction: Wiring['instructions'][number] | undefined,
): string | null {
  const address = accountKeys[instruction?.accounts.at(-1) ?? -1];
  return address ? referenceIn(address) : null;
}

/** Each reference in a transaction, with the places of the accounts that its transfers use. */
export function referencesIn(message: Wiring): Map<string, number[]> {
  const found = new Map<string, number[]>();
  for (const instruction of message.instructions) {
    const reference = referenceCarriedBy(message, instruction);
    if (reference) found.set(reference, [...(found.get(reference) ?? []), ...instruction.accounts]);
  }
  return found;
}
