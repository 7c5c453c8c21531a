import { CsvError, parse } from 'csv-parse/sync';
import { usageError } from '../exit.ts';

const DELIMITERS = [',', ';', '\t'];

interface Sheet {
  delimiter: string;
  /** Those that are not blank. `number` is the row's as a spreadsheet shows it. */
  rows: { number: number; cells: string[] }[];
}

/** Splits CSV into cells, however a spreadsheet saved it. */
export function readSheet(saved: string): Sheet {
  if (saved.startsWith('PK\x03\x04') || saved.includes('\0')) {
    throw usageError('The file is not text. Save the sheet as CSV first.');
  }
  // Excel writes and obeys this line, and does not count it as a row.
  const [hint = '', named] = /^"?sep=(.)"?(?:\r\n|\r|\n)/i.exec(saved) ?? [];
  const text = saved.slice(hint.length);
  const delimiter = named ?? commonestIn(/\S[^\r\n]*/.exec(text)?.[0] ?? '');
  const rows = split(text, delimiter).map((cells, index) => ({
    number: index + 1,
    cells: cells.map((cell) => cell.trim()),
  }));
  return { delimiter, rows: rows.filter(({ cells }) => cells.some(Boolean)) };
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
