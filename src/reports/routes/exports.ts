import { z } from 'zod';
import { listDeposits } from '../../deposits/queries/deposits.ts';
import { depositFilterOf, depositFilters } from '../../deposits/routes/deposits.ts';
import { showDeposits } from '../../deposits/views.ts';
import { eventFilters } from '../../events/routes/events.ts';
import type { Call, Route } from '../../http/route.ts';
import { listEntries } from '../../ledger/queries/postings.ts';
import { entryFilterOf, entryFilters } from '../../ledger/routes/entries.ts';
import { showEntry } from '../../ledger/views.ts';
import { listWithdrawals } from '../../payments/queries/withdrawals.ts';
import { withdrawalFilterOf, withdrawalFilters } from '../../withdrawals/routes/read.ts';
import { showWithdrawals } from '../../withdrawals/views.ts';
import { closePeriod } from '../actions/close.ts';
import { paced } from '../actions/pace.ts';
import { allPages, eventPages, type ReadPage } from '../actions/pages.ts';
import { readFormerLabels } from '../queries/labels.ts';
import { type ReportServices, route } from '../services.ts';
import { csvChunks, jsonLinesChunks } from '../views/stream.ts';

const MEDIA_TYPES = { csv: 'text/csv', jsonl: 'application/x-ndjson' };

const format = z.enum(['csv', 'jsonl']).default('csv');

type Format = z.output<typeof format>;

interface Export<Filters extends z.ZodObject> {
  name: string;
  operationId: string;
  summary: string;
  filters: Filters;
  /** Paths into a record, for CSV. JSON Lines has the whole record. */
  columns: string;
  open(call: Call<ReportServices>, filters: z.output<Filters>): ReadPage | Promise<ReadPage>;
}

function exportRoute<Filters extends z.ZodObject>(spec: Export<Filters>): Route<ReportServices> {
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
      const headers = {};
      // Opening can wait on the database, so it counts against the limit on downloads too.
      const pages = (async function* () {
        const read = await spec.open(call, given as z.output<Filters>);
        Object.assign(headers, read.headers);
        yield* allPages(read);
      })();
      const text = format === 'csv' ? csvChunks(spec.columns, pages) : jsonLinesChunks(pages);
      const chunks = paced(call.services.context, text);
      return {
        filename: `${name}.${format}`,
        mediaType: MEDIA_TYPES[format],
        headers,
        chunks,
      };
    },
  });
}

export const exportRoutes = [
  exportRoute({
    name: 'events',
    operationId: 'exportEvents',
    summary: 'Export events, oldest first',
    filters: eventFilters,
    columns: 'id timestamp type actor note data.id data.status data',
    async open({ services: { context } }, { from, to, ...filters }) {
      const { events } = await closePeriod(context.database, { from, to });
      return eventPages(context.database, { ...filters, ...events });
    },
  }),

  exportRoute({
    name: 'withdrawals',
    operationId: 'exportWithdrawals',
    summary: 'Export withdrawals, newest first',
    filters: withdrawalFilters,
    columns: `id kind requestId userId chain asset amount fee destination.address destination.memo
      status outcome reason.code reason.message lane backend txHash networkFee.asset
      networkFee.amount debited delivered version metadata createdAt updatedAt completedAt`,
    open: (call, filters) => async (page) => {
      const { database } = call.services.context;
      const { items, next } = await listWithdrawals(
        database,
        withdrawalFilterOf(call.services.context, filters),
        page,
      );
      const formerLabel = await readFormerLabels(database);
      const shown = (await showWithdrawals(call, items)).map((one, index) => {
        const then =
          one.completedAt && formerLabel(items[index]?.laneId ?? null, Date.parse(one.completedAt));
        return then ? { ...one, lane: then } : one;
      });
      return { items: shown, next };
    },
  }),

  exportRoute({
    name: 'entries',
    operationId: 'exportLedgerEntries',
    summary: 'Export ledger entries, newest first',
    filters: entryFilters,
    columns: 'id createdAt kind subject debit credit asset amount',
    async open({ services: { context } }, filters) {
      const { from, to, ...filter } = entryFilterOf(filters);
      const { postings } = await closePeriod(context.database, { from, to });
      return async (page) => {
        const { items, next } = await listEntries(
          context.database,
          { ...filter, ...postings },
          page,
        );
        return { items: items.map(showEntry), next };
      };
    },
  }),

  exportRoute({
    name: 'deposits',
    operationId: 'exportDeposits',
    summary: 'Export deposits, newest first',
    filters: depositFilters,
    columns: `id userId chain asset amount txHash index from to memo status reason.code reason.message
      releasedBy version createdAt updatedAt`,
    open: (call, filters) => async (page) => {
      const { database } = call.services.context;
      const { items, next } = await listDeposits(
        database,
        depositFilterOf(call.services.context, filters),
        page,
      );
      return { items: await showDeposits(call, items), next };
    },
  }),
];
