import { bytesToHex } from 'viem';
import { publicKeyToAddress } from 'viem/utils';
import type { ParsedDestination } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import { keccak } from './keccak.ts';

const ADDRESS = /^0x[0-9a-fA-F]{40}$/;
const [LOWER_A, CASE_BIT] = [0x61, 0x20];

/**
 * The ERC-55 spelling of a well-formed address. It is the canonical one. viem's own hashes in
 * JavaScript and fills a cache, which costs ten times as much for an address that is new.
 */
export function checksummed(address: string): string {
  const digits = Buffer.from(address.slice(2).toLowerCase(), 'latin1');
  const hash = keccak(digits);
  for (let place = 0; place < digits.length; place++) {
    const digit = digits[place] as number;
    const nibbleIsHigh = (hash[place >> 1] as number) & (place % 2 === 0 ? 0x80 : 0x08);
    if (nibbleIsHigh && digit >= LOWER_A) digits[place] = digit - CASE_BIT;
  }
  return `0x${digits.toString('latin1')}`;
}

export function parseAddress(text: string): ParsedDestination | { refused: Reason } {
  if (!ADDRESS.test(text)) return refuse('An EVM address is 0x and 40 hex digits');
  if (/^0x0+$/.test(text)) return refuse('Nobody can spend what is sent to the zero address');
  const address = checksummed(text);
  // An address in one case carries no checksum.
  if (address !== text && /[a-f]/.test(text) && /[A-F]/.test(text)) {
    return refuse('The address fails its ERC-55 checksum, so it may be mistyped');
  }
  return { address, memo: null, canonical: address };
}

export function parseDestination(
  text: string,
  memo: string | null,
): ParsedDestination | { refused: Reason } {
  const parsed = parseAddress(text);
  if ('refused' in parsed || memo === null) return parsed;
  return { refused: { code: 'invalid_memo', message: 'An EVM transfer carries no memo' } };
}

/** `publicKey` is uncompressed. */
export function addressOf(publicKey: Uint8Array): string {
  return publicKeyToAddress(bytesToHex(publicKey));
}

export function sameAddress(a: string | null | undefined, b: string | null | undefined): boolean {
  return !!a && a.toLowerCase() === b?.toLowerCase();
}

/** The address in a 32-byte word. */
export function addressIn(word: string): string {
  return `0x${word.slice(-40)}`;
}

/** Whether an account's code is an EIP-7702 delegation, which leaves its key in control. */
export function isDelegation(code: string): boolean {
  return code.startsWith('0xef0100');
}

function refuse(message: string): { refused: Reason } {
  return { refused: { code: 'invalid_address', message } };
}
