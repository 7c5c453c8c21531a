import { setImmediate as pause } from 'node:timers/promises';
import type { Chain } from '../core/chain.ts';

// A list as people save one: from a spreadsheet, a sanctions notice or a text editor.

const SEPARATORS = /[\s,;|"'`[\]<>()\u200B-\u200F\u2060\uFEFF]+/;
const COMMENT = /^\s*(#|\/\/)/;
const MAX_HEADING_LINES = 5;
const CELLS_AT_ONCE = 500;

/** It has no spellings but its letter case, so no chain need be asked. */
const HEX_ADDRESS = /^0x([\da-f]{40}|[\da-f]{64})$/i;

/** Base58 or base32, of a network that is not configured or with its letter case lost on the way. */
const OTHER_ADDRESS = /^(?![\da-f]+$)(?=.*\d|.{32})[1-9a-z][\da-z]{24,119}$/i;

/** Its checksum covers its letter case, so only the chain can say whether it is sound. */
const TON_SHAPE = /^([eku0][qf][\w+/-]{46}|-?\d:[\da-f]{64})$/i;

/** No word is like this, so it was meant as an address. */
const ATTEMPT = /0x[\da-f]{2}|^(?=.*\d)[\da-z]{20,}$/i;

/** What a spreadsheet makes of an address that it took for a number. */
const SPREADSHEET_NUMBER = /^\d(\.\d+)?e\+\d+$/i;

/** Shorter text is a word, except on a chain whose addresses are names. */
const MIN_ADDRESS_LENGTH = 20;

type Cell = { cell: string; spellings: string[] };

interface AddressList {
  /** In lower case: each address as written, and as each chain that knows it spells it. */
  spellings: Set<string>;
  size: number;
  /** Each reads on from the file's name. */
  problems: string[];
}

export async function readAddressList(
  text: string,
  chains: readonly Chain[],
): Promise<AddressList> {
  const list: AddressList = { spellings: new Set(), size: 0, problems: [] };
  let headings = 0;
  let cellsRead = 0;
  for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
    const cells = COMMENT.test(line) ? [] : line.split(SEPARATORS).filter(Boolean);
    if (cells.length === 0) continue;
    const read: Cell[] = [];
    for (const cell of cells) {
      read.push(...readCell(cell, chains));
      // A long list takes seconds, in which requests and leases must not wait.
      if (++cellsRead % CELLS_AT_ONCE === 0) await pause();
    }
    const found = read.filter(({ spellings }) => spellings.length > 0);
    const broken = read.find(({ cell, spellings }) => spellings.length === 0 && looksMeant(cell));
    const isHeading = list.size === 0 && found.length === 0 && ++headings <= MAX_HEADING_LINES;
    if (broken) {
      list.problems.push(`line ${index + 1}: ${quote(broken.cell)} is not a valid address`);
    } else if (found.length === 0 && !isHeading) {
      list.problems.push(`line ${index + 1}: ${quote(line.trim())} holds no address`);
    }
    for (const spelling of found.flatMap(({ spellings }) => spellings))
      list.spellings.add(spelling);
    list.size += found.length;
  }
  return list;
}

/** An address may sit inside a cell, as in `eip155:1:0x…` or a link to an explorer. */
function readCell(cell: string, chains: readonly Chain[]): Cell[] {
  const spellings = spellingsOf(cell, chains);
  if (spellings.length > 0 || SPREADSHEET_NUMBER.test(cell) || TON_SHAPE.test(cell)) {
    return [{ cell, spellings }];
  }
  const punctuation = [/[/=?#&@.]/, /:/, /[^\da-z]/i].find((mark) => mark.test(cell));
  if (!punctuation) return [{ cell, spellings }];
  return cell.split(punctuation).flatMap((piece) => (piece ? readCell(piece, chains) : []));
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
      const parsed = chain.parseDestination(spelling, null);
      if (!('refused' in parsed)) return [parsed.canonical.toLowerCase()];
      // The address is sound, on a chain that wants a memo with every payment.
      if (parsed.refused.code === 'invalid_memo') return [lower];
    }
    return [];
  });
  if (canonical.length > 0) return [lower, ...canonical];
  const known = TON_SHAPE.test(text)
    ? !chains.some(({ settings }) => settings.family === 'ton')
    : OTHER_ADDRESS.test(text);
  return known ? [lower] : [];
}

function looksMeant(cell: string): boolean {
  return [ATTEMPT, SPREADSHEET_NUMBER, TON_SHAPE].some((shape) => shape.test(cell));
}

function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
