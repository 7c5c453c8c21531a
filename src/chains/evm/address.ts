import type { Reason } from '../../core/errors.ts';
import { keccak } from './keccak.ts';

/** The ERC-55 spelling of a well-formed address. It is the canonical one. */
export function checksummed(address: string): string {
  const lower = address.slice(2).toLowerCase();
  const letters = Buffer.from(lower, 'latin1');
  const digest = keccak(letters);
  for (let index = 0; index < letters.length; index += 1) {
    const letter = letters[index] ?? 0;
    const capital = (digest[index >> 1] ?? 0) & (index % 2 === 0 ? 0x80 : 0x08);
    if (capital && letter >= 0x61) letters[index] = letter - 0x20;
  }
  return `0x${letters.toString('latin1')}`;
}

export function parseAddress(text: string): { address: string } | { refused: Reason } {
  if (!/^0x[0-9a-fA-F]{40}$/.test(text)) return refuse('An EVM address is 0x and 40 hex digits');
  if (/^0x0+$/.test(text)) return refuse('Nobody can spend what is sent to the zero address');
  const address = checksummed(text);
  // An address in one case carries no checksum.
  if (address !== text && /[a-f]/.test(text) && /[A-F]/.test(text)) {
    return refuse('The address fails its ERC-55 checksum, so it may be mistyped');
  }
  return { address };
}

/** `publicKey` is uncompressed. */
export function addressOf(publicKey: Uint8Array): string {
  return checksummed(`0x${keccak(publicKey.subarray(1)).toString('hex', 12)}`);
}

export function sameAddress(a: string | null | undefined, b: string | null | undefined): boolean {
  return !!a && a.toLowerCase() === b?.toLowerCase();
}

/** Whether an account's code is an EIP-7702 delegation, which leaves its key in control. */
export function isDelegation(code: string): boolean {
  return code.startsWith('0xef0100');
}

function refuse(message: string): { refused: Reason } {
  return { refused: { code: 'invalid_address', message } };
}
