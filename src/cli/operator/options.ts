import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Cell, table } from '../table.ts';

const PAGE_ITEMS = 1000;

export interface Noted {
  note?: string;
}

export interface Limited {
  limit: number;
}

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
}

export function noteOption(): Option {
  return new Option('--note <text>', 'why, for the audit trail');
}

export function limitOption(usual = 50): Option {
  return new Option('--limit <count>', 'the most to list').argParser(wholeNumber).default(usual);
}

export function withPeriod(command: Command): Command {
  return command
    .option('--from <time>', 'at or after this RFC 3339 time, or this day in UTC', moment)
    .option('--to <time>', 'before this time or day', moment);
}

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

export function commaList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

function moment(text: string): string {
  return /^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T00:00:00Z` : text;
}

/** Follows the cursor until it has `most` items, or there are no more. */
export async function collect<Item>(
  most: number,
  read: (paging: { cursor?: string; limit: number }) => Promise<Page<Item>>,
): Promise<Page<Item>> {
  const data: Item[] = [];
  for (let cursor: string | undefined; ; ) {
    const page = await read({ cursor, limit: Math.min(most - data.length, PAGE_ITEMS) });
    data.push(...page.data);
    if (page.data.length === 0 || !page.nextCursor) return { data, nextCursor: null };
    if (data.length >= most) return { data, nextCursor: page.nextCursor };
    cursor = page.nextCursor;
  }
}

/** Shows a list with one column for each heading. */
export function listing<Item>(
  columns: Record<string, (item: Item) => Cell>,
): (page: { data: Item[]; nextCursor?: string | null }) => string {
  return ({ data, nextCursor }) => {
    if (data.length === 0) return 'None.';
    const rows = data.map((item) => Object.values(columns).map((cellOf) => cellOf(item)));
    const more = nextCursor ? '\nThere may be more: raise --limit.' : '';
    return table([Object.keys(columns), ...rows]) + more;
  };
}

/** Shows one record, less the fields that it does not have. */
export function details(fields: Record<string, Cell | false>): string {
  const present = (field: [string, Cell | false]): field is [string, Cell] =>
    Boolean(field[1]) || field[1] === 0;
  return table(Object.entries(fields).filter(present));
}
