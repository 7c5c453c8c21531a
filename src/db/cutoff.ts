import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { timestamp } from './database.ts';

/**
 * Divides a log at a moment, in the same way for ever. Rows up to the number `lower` are before it,
 * and those above `upper` are not. Only between the two does a row's own time decide.
 */
export interface Cutoff {
  at: number;
  lower: number;
  upper: number;
}

/** With no `start`, from the first row. With no `end`, to the last. */
export interface Span {
  start?: Cutoff;
  end?: Cutoff;
}

/** Written so that an index on the number bounds the search. */
export function within({ start, end }: Span, number: SQLWrapper, time: SQLWrapper): SQL {
  const notBefore = start
    ? sql`${number} > ${start.lower} and (${number} > ${start.upper} or ${time} >= ${timestamp(start.at)})`
    : sql`true`;
  const before = end
    ? sql`${number} <= ${end.upper} and (${number} <= ${end.lower} or ${time} < ${timestamp(end.at)})`
    : sql`true`;
  return sql`(${notBefore} and ${before})`;
}
