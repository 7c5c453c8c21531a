import type { Chain } from './chain.ts';
import { isId } from './ids.ts';

const HEX = /^(?:0x)?([0-9a-f]+)$/i;
const BASE64_HASH = /^[\w+/-]{43}=?$/;

/** All that some text could name, in the spellings that are stored. */
export interface Search {
  /** A user or a request id, which are exact. */
  text: string;
  ids: string[];
  hashes: string[];
  addresses: string[];
}

export function searchFor(text: string, chains: Iterable<Chain>): Search {
  const ids = [text.toLowerCase()].filter(isId);
  return { text, ids, hashes: spellingsOfHash(text), addresses: spellingsOfAddress(text, chains) };
}

/** Explorers show one hash with or without `0x`, in either case, and on TON in base64. */
export function spellingsOfHash(text: string): string[] {
  const hex = BASE64_HASH.test(text) ? Buffer.from(text, 'base64').toString('hex') : digitsOf(text);
  if (hex?.length !== 64) return [text];
  const base64 = Buffer.from(hex, 'hex').toString('base64');
  return [...new Set([text, hex, `0x${hex}`, hex.toUpperCase(), base64])];
}

/** Its canonical spelling on each chain that can read it, and the text, for a chain that has gone. */
export function spellingsOfAddress(text: string, chains: Iterable<Chain>): string[] {
  const hex = digitsOf(text);
  // Looking pays nobody, so a missing `0x` or a wrong checksum is no reason to find nothing.
  const typed = hex === undefined ? [text] : [text, `0x${hex}`];
  const canonical = [...chains].flatMap((chain) =>
    typed.flatMap((address) => {
      const parsed = chain.parseAddress(address);
      return 'refused' in parsed ? (chain.canonicalOf?.(address) ?? []) : parsed.canonical;
    }),
  );
  return [...new Set([text, ...canonical])];
}

function digitsOf(text: string): string | undefined {
  return HEX.exec(text)?.[1]?.toLowerCase();
}
