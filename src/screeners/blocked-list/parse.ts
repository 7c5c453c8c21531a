import { CsvError } from 'csv-parse';
import type { Chain } from '../../core/chain.ts';
import { addressesIn } from './addresses.ts';
import { isBrokenJson, type Row, readRows } from './rows.ts';

// A list as people save one: from a spreadsheet, a sanctions notice or a text editor.

const COMMENT = /^\s*(#|\/\/)/;
/** A ticket's number or a spreadsheet's error, where a comment would have a space. */
const HASH_VALUE = /^\s*#(\S|$)/;
const FOOTER =
  /^\W*(?:total|count)\b\D*(\d+)?\D*$|^\W*(\d+) (?:rows|entries|addresses|records)\W*$/i;
const MAX_HEADING_ROWS = 5;

interface AddressList {
  /** In lower case: each address as written, and as each chain that knows it spells it. */
  spellings: Set<string>;
  size: number;
  /** Why the file cannot be trusted to be whole. Each reads on from the file's name. */
  problems: string[];
  /** What it may not do as its author meant. */
  warnings: string[];
}

/** No address is passed over in silence: it is blocked, or it is named in a warning. */
export async function readAddressList(
  text: string,
  chains: readonly Chain[],
): Promise<AddressList> {
  const list = await readAnyLayout(text, chains);
  if (isBrokenJson(text)) list.problems.unshift('starts as JSON, and is cut short or malformed');
  return list;
}

async function readAnyLayout(text: string, chains: readonly Chain[]): Promise<AddressList> {
  try {
    return await readList(() => readRows(text, true), chains);
  } catch (error) {
    // A note may hold a quote that is never closed, and then no quote means anything.
    if (error instanceof CsvError) return readList(() => readRows(text, false), chains);
    if (!(error instanceof RangeError)) throw error;
    return { spellings: new Set(), size: 0, problems: [error.message], warnings: [] };
  }
}

async function readList(
  rows: () => AsyncIterable<Row>,
  chains: readonly Chain[],
): Promise<AddressList> {
  const list: AddressList = { spellings: new Set(), size: 0, problems: [], warnings: [] };
  let widths: Promise<Set<number>> | undefined;
  const isTableWidth = async (width: number): Promise<boolean> => {
    widths ??= widthsOf(rows());
    return (await widths).has(width);
  };
  let [headings, entries] = [0, 0];
  for await (const row of rows()) {
    const { place, cells, aside } = row;
    const { found, damaged } = addressesIn(cells, chains);
    if (isMarked(row) && !(await isTableRow(row, isTableWidth, chains))) {
      for (const { word } of found) {
        list.warnings.push(`${place}: ${word} is commented out, so it is not blocked`);
      }
      continue;
    }
    if (isMarked(row) && !HASH_VALUE.test(cells[0] ?? '')) {
      list.warnings.push(`${place} starts like a comment and is a row of the table, so it counts`);
    }
    for (const spelling of found.flatMap(({ spellings }) => spellings))
      list.spellings.add(spelling);
    list.size += found.length;
    if (found.length > 0) entries += 1;

    if (damaged) list.problems.push(`${place}: ${quote(damaged)} is not a valid address`);
    if (damaged || found.length > 0 || aside) continue;
    if (list.size === 0 && ++headings <= MAX_HEADING_ROWS) {
      // JSON seldom has headings, so this may be an entry that has lost its address.
      if (place.startsWith('item')) list.warnings.push(`${place} holds no address`);
      continue;
    }
    const words = cells.join(' ').trim();
    const footer = FOOTER.exec(words);
    const stated = Number(footer?.[1] ?? footer?.[2] ?? entries);
    if (!footer) list.problems.push(`${place}: ${quote(words)} holds no address`);
    else if (stated !== entries && stated !== list.size) {
      list.warnings.push(`${place} gives a total of ${stated}, and ${entries} rows come before it`);
    }
  }
  if (list.size === 0) list.warnings.push('holds no address, so nothing is blocked');
  return list;
}

async function widthsOf(rows: AsyncIterable<Row>): Promise<Set<number>> {
  const widths = new Set<number>();
  for await (const row of rows) if (!isMarked(row)) widths.add(row.cells.length);
  return widths;
}

function isMarked({ place, cells }: Row): boolean {
  return place.startsWith('line') && COMMENT.test(cells[0] ?? '');
}

/** Where it could be either, it is a row, since blocking too much is the smaller harm. */
async function isTableRow(
  { cells }: Row,
  isTableWidth: (width: number) => Promise<boolean>,
  chains: readonly Chain[],
): Promise<boolean> {
  const [first = '', ...rest] = cells;
  const [inFirst, inRest] = [addressesIn([first], chains), addressesIn(rest, chains)];
  if (inFirst.found.length > 0 || !(inRest.found.length > 0 || inRest.damaged)) return false;
  // A quote in a comment can run on over the lines that follow it.
  const runsOn = rest.some((cell) => /[\r\n]/.test(cell));
  return HASH_VALUE.test(first) || runsOn || isTableWidth(cells.length);
}

function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
