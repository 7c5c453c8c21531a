import type { Chain } from '../../core/chain.ts';

const SEPARATORS = /[\s,;|"'`[\]<>()\u200B-\u200F\u2060\uFEFF]+/;

/** It has no spellings but its letter case, so no chain need be asked. */
const HEX_ADDRESS = /^0x([\da-f]{40}|[\da-f]{64})$/i;

/** Base58 or base32, of a network that is not configured or with its letter case lost on the way. */
const OTHER_ADDRESS = /^(?![\da-f]+$)(?=.*\d|.{32})[1-9a-z][\da-z]{24,119}$/i;

/** Its checksum covers its letter case, so only the chain can say whether it is sound. */
const TON_SHAPE = /^([eku0][qf][\w+/-]{46}|-?\d:[\da-f]{64})$/i;

/** Nothing else is like this, so it was meant as an address. */
const DAMAGED_HEX = /0x[\da-f]{2}|^[\da-f]{38,42}$/i;

/** As in `ETH0x…`, which would pass for an address of another network. */
const GLUED_HEX = /^[\da-z]+?(0x[\da-f]{40}.*)$/i;

/** Beside an address this is a case's id. With none beside it, it was meant as one. */
const LONG_ID = /^(?=.*\d)[\da-z]{20,}$/i;

/** What a spreadsheet makes of an address that it took for a number. */
const SPREADSHEET_NUMBER = /^\d(\.\d+)?e\+\d+$/i;

/** Shorter text is a word, except on a chain whose addresses are names. */
const MIN_ADDRESS_LENGTH = 20;

type Word = { word: string; spellings: string[] };

export interface Addresses {
  /** Each with every spelling to compare. */
  found: Word[];
  /** The first word that was meant as an address and is not one. */
  damaged: string | undefined;
}

export function addressesIn(cells: readonly string[], chains: readonly Chain[]): Addresses {
  const words = cells
    .flatMap((cell) => cell.split(SEPARATORS))
    .flatMap((word) => (word ? readWord(word, chains) : []));
  const found = words.filter(({ spellings }) => spellings.length > 0);
  const shapes = [DAMAGED_HEX, SPREADSHEET_NUMBER, TON_SHAPE, ...(found[0] ? [] : [LONG_ID])];
  const damaged = words.find(
    ({ word, spellings }) => spellings.length === 0 && shapes.some((shape) => shape.test(word)),
  );
  return { found, damaged: damaged?.word };
}

/** An address may sit inside a word, as in `eip155:1:0x…` or a link to an explorer. */
function readWord(word: string, chains: readonly Chain[]): Word[] {
  const [, unglued] = GLUED_HEX.exec(word) ?? [];
  if (unglued) return readWord(unglued, chains);
  const spellings = spellingsOf(word, chains);
  if (spellings.length > 0 || SPREADSHEET_NUMBER.test(word) || TON_SHAPE.test(word)) {
    return [{ word, spellings }];
  }
  const punctuation = [/[/=?#&@.]/, /:/, /[^\da-z]/i].find((mark) => mark.test(word));
  if (!punctuation) return [{ word, spellings }];
  return word.split(punctuation).flatMap((piece) => (piece ? readWord(piece, chains) : []));
}

/** Every spelling to compare, in lower case. None if the text is no address. */
export function spellingsOf(text: string, chains: readonly Chain[]): string[] {
  const lower = text.toLowerCase();
  if (HEX_ADDRESS.test(text)) return [lower];
  const canonical = chains.flatMap((chain) => {
    if (text.length < MIN_ADDRESS_LENGTH && chain.settings.family !== 'generic') return [];
    const named = chain.canonicalOf?.(text);
    if (named) return [named.toLowerCase()];
    for (const spelling of new Set([text, lower, text.toUpperCase()])) {
      const parsed = chain.parseAddress(spelling);
      if (!('refused' in parsed)) return [parsed.canonical.toLowerCase()];
    }
    return [];
  });
  if (canonical.length > 0) return [lower, ...canonical];
  const known = TON_SHAPE.test(text)
    ? !chains.some(({ settings }) => settings.family === 'ton')
    : OTHER_ADDRESS.test(text);
  return known ? [lower] : [];
}
