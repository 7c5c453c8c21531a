import { z } from 'zod';
import type { Context } from '../../db/context.ts';
import type { Period } from '../../db/page.ts';
import { moment, orNull, time, timeOf } from '../../http/fields.ts';
import { invalidRequest } from '../../http/input.ts';
import { ok } from '../../http/reply.ts';
import type { Result, Route } from '../../http/route.ts';
import { paced } from '../actions/pace.ts';
import { csvChunks, jsonChunks, type Pages } from '../views/stream.ts';

// What the reports share.

export const tag = 'Reports';

export const format = z.enum(['json', 'csv']).default('json');

export const asOf = moment
  .optional()
  .meta({ description: 'Count what came before this time. By default, and at most, now.' });

/** The period as it was answered. Asking for it again gives the same figures. */
export const shownPeriod = { from: time.nullable(), to: time };

export function showPeriod({ from, to }: { from: number | undefined; to: number }) {
  return { from: orNull(from ?? null, timeOf), to: timeOf(to) };
}

export function periodOf({ from, to }: Period): Period {
  if (from !== undefined && to !== undefined && from > to)
    throw invalidRequest('from: is after to');
  return { from, to };
}

export function reportReplies(schema: z.ZodType): Route['replies'] {
  return {
    200: { description: 'The report', schema, textTypes: ['text/csv'] },
    503: '`books_behind`. Repeat it later',
  };
}

interface Report {
  name: string;
  /** The fields of the JSON beside `data`. */
  head: object;
  /** A list is answered at once, and pages are streamed. */
  data: object[] | AsyncIterable<object[]>;
  columns: string;
  /** For CSV, where `data` is nested. */
  rows?: object[];
  /** For a streamed reply. */
  headers?: Record<string, string>;
}

export function showReport(
  context: Context,
  asked: z.output<typeof format>,
  { name, head, data, columns, rows, headers }: Report,
): Result {
  if (asked === 'json' && Array.isArray(data)) return ok({ ...head, data });
  const pages: Pages = Array.isArray(data) ? [rows ?? data] : data;
  const [mediaType, chunks] =
    asked === 'csv'
      ? ['text/csv', csvChunks(columns, pages)]
      : ['application/json', jsonChunks(head, pages)];
  return { filename: `${name}.${asked}`, mediaType, headers, chunks: paced(context, chunks) };
}
