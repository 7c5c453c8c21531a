import { Readable } from 'node:stream';
import { setImmediate as pause } from 'node:timers/promises';
import { type Info, parse } from 'csv-parse';
import { parseJson } from '../../chains/kit/http.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const ANY_DELIMITER = new RegExp(`[${DELIMITERS.join('')}]`);
const ROWS_AT_ONCE = 200;
const CHUNK_BYTES = 16 * 1024;
const MAX_DEPTH = 16;

/** One entry of a list: a row of a table, a line of text, or an item of a JSON array. */
export interface Row {
  /** Such as `line 4`. */
  place: string;
  cells: string[];
  /** It is beside the list, as a JSON document's title is, and need hold no address. */
  aside?: true;
}

/** Throws a `CsvError` if the text has a quote that is never closed, unless `quoted` is false. */
export async function* readRows(text: string, quoted: boolean): AsyncGenerator<Row> {
  let count = 0;
  for await (const row of rowsOf(text, quoted)) {
    // A long list takes seconds, in which requests and leases must not wait.
    if (++count % ROWS_AT_ONCE === 0) await pause();
    if (row.cells.some((cell) => cell.trim())) yield row;
  }
}

/** JSON that is cut short still reads as text, with entries missing. One document to a line is whole. */
export function isBrokenJson(text: string): boolean {
  const [opening] = /^\s*(\{|\[\s*[[{"])[^\r\n]*/.exec(text) ?? [];
  return opening !== undefined && parseJson(opening) === undefined && parseJson(text) === undefined;
}

function rowsOf(text: string, quoted: boolean): Iterable<Row> | AsyncIterable<Row> {
  const document = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  if (document !== undefined) return jsonRows(document, '', 0);
  return quoted && text.includes('"') ? quotedRows(text) : plainRows(text);
}

function* plainRows(text: string): Generator<Row> {
  let number = 0;
  for (const [, line = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    yield { place: `line ${++number}`, cells: line.split(ANY_DELIMITER) };
  }
}

async function* quotedRows(text: string): AsyncGenerator<Row> {
  const bytes = Buffer.from(text);
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
      yield bytes.subarray(start, start + CHUNK_BYTES);
      await pause();
    }
  }
  const parser = parse({
    delimiter: DELIMITERS,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_quotes: true,
    relax_column_count: true,
    info: true,
  });
  let line = 1;
  for await (const parsed of Readable.from(chunks()).pipe(parser)) {
    const { record: cells, info } = parsed as { record: string[]; info: Info };
    yield { place: `line ${line}`, cells };
    line = info.lines + 1;
  }
}

function* jsonRows(value: unknown, path: string, depth: number): Generator<Row> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      yield { place: `item ${index + 1}${path && ` of ${path}`}`, cells: textsIn(item, depth) };
    }
  } else if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) {
    yield { place: path, cells: textsIn(value, depth), aside: true };
  } else {
    for (const key of Object.keys(value)) {
      yield { place: `key ${key}`, cells: [key], aside: true };
      yield* jsonRows(Reflect.get(value, key), key, depth + 1);
    }
  }
}

/** Keys too, since a list may be a map from each address to its note. */
function textsIn(value: unknown, depth: number): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  if (depth > MAX_DEPTH) throw new RangeError(`is nested more than ${MAX_DEPTH} deep`);
  const keys = Array.isArray(value) ? [] : Object.keys(value);
  return [...keys, ...Object.values(value).flatMap((item) => textsIn(item, depth + 1))];
}
