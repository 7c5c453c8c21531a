import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Cell, table } from '../table.ts';

const PAGE_ITEMS = 1000;

export interface NoteOption {
  note?: string;
}

export interface LimitOption {
  limit: number;
}

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
}

export function noteOption(): Option {
  return new Option('--note <text>', 'why, for the audit trail');
}

export function confidentialNoteOption(): Option {
  return new Option('--confidential-note <text>', 'for approvers only; every key can read --note');
}

export function limitOption(usual = 50): Option {
  return new Option('--limit <count>', 'the most to list').argParser(wholeNumber).default(usual);
}

export function withPeriod(command: Command): Command {
  return command
    .option('--from <time>', 'at or after this RFC 3339 time, or this day in UTC', parseTime)
    .option('--to <time>', 'before this time or day', parseTime);
}

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

export function commaList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

/** In milliseconds. */
export function pastTime(text: string): number {
  const time = parseTime(text);
  const [, day] = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.exec(time) ?? [];
  const ms = Date.parse(time);
  // The parser takes 30 February for a day in March.
  if (!day || Number.isNaN(ms) || !new Date(day).toISOString().startsWith(day)) {
    throw new InvalidArgumentError('It must be a day such as 2026-01-31, or an RFC 3339 time.');
  }
  if (ms > Date.now()) throw new InvalidArgumentError('It must not be in the future.');
  return ms;
}

export function parseTime(text: string): string {
  return /^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T00:00:00Z` : text;
}

/** Follows the cursor until it has `most` items, or there are no more. */
export async function collectPages<Item>(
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
export function listFormatter<Item>(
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
export function formatDetails(fields: Record<string, Cell | false>): string {
  const present = (field: [string, Cell | false]): field is [string, Cell] =>
    Boolean(field[1]) || field[1] === 0;
  return table(Object.entries(fields).filter(present));
}
