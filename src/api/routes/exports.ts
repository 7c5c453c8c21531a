import { z } from 'zod';
import { caughtUpEndOfEvents, readEvents, showEvent } from '../../store/events.ts';
import type { Page, PageQuery } from '../../store/page.ts';
import { listEntries } from '../../store/postings.ts';
import { listWithdrawals } from '../../store/withdrawals.ts';
import { csvLine } from '../csv.ts';
import { LIMITS } from '../limits.ts';
import { type Call, type Route, route } from '../route.ts';
import { showEntry } from '../views/entry.ts';
import { showWithdrawals } from '../views/withdrawal.ts';
import { eventFilters } from './events.ts';
import { entryFilterOf, entryFilters } from './ledger.ts';
import { filterOf, withdrawalFilters } from './read-withdrawals.ts';

const MEDIA_TYPES = { csv: 'text/csv', jsonl: 'application/x-ndjson' };

const format = z.enum(['csv', 'jsonl']).default('csv');

type Format = z.output<typeof format>;
type ReadPage = (page: PageQuery) => Promise<Page<object>>;

interface Export<Filters extends z.ZodObject> {
  name: string;
  operationId: string;
  summary: string;
  filters: Filters;
  /** Paths into a record, for CSV. JSON Lines has the whole record. */
  columns: string;
  open(call: Call, filters: z.output<Filters>): ReadPage | Promise<ReadPage>;
}

function exporting<Filters extends z.ZodObject>(spec: Export<Filters>): Route {
  const { name, operationId, summary, filters } = spec;
  const mediaTypes = Object.values(MEDIA_TYPES);
  return route({
    method: 'get',
    path: `/v1/exports/${name}`,
    operationId,
    tag: 'Exports',
    summary,
    description: 'If it fails midway the connection is cut, so a reply that ends cleanly is whole.',
    access: 'any',
    query: filters.extend({ format }),
    replies: { 200: { description: 'A streamed file', schema: z.string(), mediaTypes } },
    async handle(call) {
      const { format, ...given } = call.query as { format: Format };
      const read = await spec.open(call, given as z.output<Filters>);
      const chunks = chunksOf(read, format, spec.columns.split(/\s+/));
      return { filename: `${name}.${format}`, mediaType: MEDIA_TYPES[format], chunks };
    },
  });
}

/** A query for each page, so that a slow client holds no connection to the database. */
async function* chunksOf(read: ReadPage, format: Format, columns: string[]): AsyncIterable<string> {
  const paths = columns.map((column) => column.split('.'));
  const lineOf = (record: object): string =>
    format === 'csv'
      ? csvLine(paths.map((path) => valueAt(record, path)))
      : `${JSON.stringify(record)}\n`;

  let header = format === 'csv' ? csvLine(columns) : '';
  for (let after: number[] | undefined; ; header = '') {
    const { items, next } = await read({ after, limit: LIMITS.pageItems });
    yield header + items.map(lineOf).join('');
    if (!next) return;
    after = next;
  }
}

function valueAt(record: object, path: string[]): unknown {
  return path.reduce<unknown>((inner, key) => Reflect.get(Object(inner), key), record);
}

export const exportRoutes = [
  exporting({
    name: 'events',
    operationId: 'exportEvents',
    summary: 'Export events, oldest first',
    filters: eventFilters,
    columns: 'id timestamp type actor note data.id data.status data',
    async open({ services: { context } }, filters) {
      // Without an end, an export of a busy gateway might never catch up.
      const [end = 0] = await caughtUpEndOfEvents(context.database);
      return async (page) => {
        const read = await readEvents(context.database, filters, page);
        const events = read.filter(({ position: [commit = 0] }) => commit < end);
        const next = events.length === page.limit ? events.at(-1)?.position : null;
        return { items: events.map(showEvent), next: next ?? null };
      };
    },
  }),

  exporting({
    name: 'withdrawals',
    operationId: 'exportWithdrawals',
    summary: 'Export withdrawals, newest first',
    filters: withdrawalFilters,
    columns: `id kind requestId userId chain asset amount fee destination.address destination.memo
      status outcome reason.code reason.message lane backend txHash networkFee.asset
      networkFee.amount debited delivered version metadata createdAt updatedAt completedAt`,
    open: (call, filters) => async (page) => {
      const { database, namespace } = call.services.context;
      const { items, next } = await listWithdrawals(database, filterOf(namespace, filters), page);
      return { items: await showWithdrawals(call, items), next };
    },
  }),

  exporting({
    name: 'entries',
    operationId: 'exportLedgerEntries',
    summary: 'Export ledger entries, newest first',
    filters: entryFilters,
    columns: 'id createdAt kind subject debit credit asset amount',
    open: (call, filters) => async (page) => {
      const { database } = call.services.context;
      const { items, next } = await listEntries(database, entryFilterOf(filters), page);
      return { items: items.map(showEntry), next };
    },
  }),
];
