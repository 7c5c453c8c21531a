import { CsvError, parse } from 'csv-parse/sync';
import { usageError } from '../exit.ts';

import { columnOf } from './columns.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_ROWS = 10;
const ADDRESS = /^(?=.*\d)[\w:+/-]{25,}$/;

/** `number` is the row's as a spreadsheet shows it. */
export type SheetRow = { number: number; cells: string[] };

interface Sheet {
  delimiter: string;
  /** Those that are not blank, from the headings on. */
  rows: SheetRow[];
}

/** Splits CSV into cells, however a spreadsheet saved it, and leaves out a title. */
export function readSheet(saved: string): Sheet {
  if (saved.startsWith('PK\x03\x04') || saved.includes('\0')) {
    throw usageError('The file is not text. Save the sheet as CSV first.');
  }
  // Excel writes and obeys this line, and does not count it as a row.
  const [hint = '', named] = /^"?sep=(.)"?(?:\r\n|\r|\n)/i.exec(saved) ?? [];
  const text = saved.slice(hint.length);
  const lines = text.match(/\S[^\r\n]*/g)?.slice(0, MAX_TITLE_ROWS + 1) ?? [];
  const headings = lines.find((line) => isHeader(line.replaceAll('"', '').split(/[,;\t|]/)));
  const delimiter = named ?? commonestIn(headings ?? lines[0] ?? '');
  const rows = split(text, delimiter)
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));

  const start = Math.max(
    0,
    rows.slice(0, MAX_TITLE_ROWS + 1).findIndex(({ cells }) => isHeader(cells)),
  );
  const payment = rows
    .slice(0, start)
    .find(({ cells }) => cells.some((cell) => ADDRESS.test(cell)));
  if (payment)
    throw usageError(`Row ${payment.number} holds an address, and is above the headings.`);
  return { delimiter, rows: rows.slice(start) };
}

function isHeader(cells: readonly string[]): boolean {
  const columns = cells.map((cell) => columnOf(cell.trim()));
  return columns.includes('amount') && columns.includes('address');
}

function commonestIn(header: string): string {
  const count = (delimiter: string): number => header.split(delimiter).length;
  return DELIMITERS.reduce((best, next) => (count(next) > count(best) ? next : best));
}

function split(text: string, delimiter: string): string[][] {
  const lenient = { relax_column_count: true, relax_quotes: true };
  try {
    return parse(text, { delimiter, record_delimiter: ['\r\n', '\n', '\r'], ...lenient });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw usageError(`Row ${Number(error.records) + 1} has a quote that is never closed.`);
  }
}
