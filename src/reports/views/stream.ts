import { csvLine } from './csv.ts';

/** Records, a page at a time, so that none of these needs them all in memory. */
export type Pages = AsyncIterable<object[]> | Iterable<object[]>;

/** `columns` are paths into a record, between spaces. */
export async function* csvChunks(columns: string, pages: Pages): AsyncIterable<string> {
  const names = columns.trim().split(/\s+/);
  const paths = names.map((name) => name.split('.'));
  // It goes with the first page, so that a failure to read that is still a proper error.
  let header = csvLine(names);
  for await (const records of pages) {
    yield header +
      records.map((record) => csvLine(paths.map((path) => valueAt(record, path)))).join('');
    header = '';
  }
  yield header;
}

export async function* jsonLinesChunks(pages: Pages): AsyncIterable<string> {
  for await (const records of pages) {
    yield records.map((record) => `${JSON.stringify(record)}\n`).join('');
  }
}

/** One object: the fields of `head`, and then the records as `data`. */
export async function* jsonChunks(head: object, pages: Pages): AsyncIterable<string> {
  let opening = JSON.stringify({ ...head, data: [] }).slice(0, -']}'.length);
  let comma = '';
  for await (const records of pages) {
    if (records.length === 0) continue;
    yield opening + comma + JSON.stringify(records).slice(1, -1);
    [opening, comma] = ['', ','];
  }
  yield `${opening}]}`;
}

function valueAt(record: object, path: string[]): unknown {
  return path.reduce<unknown>((inner, key) => Reflect.get(Object(inner), key), record);
}
