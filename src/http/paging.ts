import { hash } from 'node:crypto';
import { z } from 'zod';
import type { PageQuery } from '../db/page.ts';
import { invalidRequest } from './input.ts';
import { LIMITS } from './limits.ts';

const DEFAULT_LIMIT = 100;
/** Above any row's number, and still a time that the database can read. */
const MAX_PART = 2 ** 47;

export const paging = {
  cursor: z.string().max(256).optional().meta({ description: 'An earlier `nextCursor`.' }),
  limit: z
    .preprocess(
      (given) => (typeof given === 'string' && /^\d{1,9}$/.test(given) ? Number(given) : given),
      z.int().min(1).max(LIMITS.pageItems),
    )
    .optional()
    .meta({ description: `By default, ${DEFAULT_LIMIT}.` }),
};

export function pageSchema<Item extends z.ZodType>(item: Item): z.ZodType {
  return z.object({ data: z.array(item), nextCursor: z.string().nullable() });
}

/** The checksum turns a mangled cursor, or another list's, into an error and not a wrong page. */
export function cursorOf(list: string, position: readonly number[]): string {
  const place = position.map((part) => part.toString(36)).join('.');
  return `${place}.${hash('sha256', `${list} ${place}`).slice(0, 8)}`;
}

export function pageQuery(
  list: string,
  { cursor, limit = DEFAULT_LIMIT }: { cursor?: string; limit?: number },
): PageQuery {
  if (cursor === undefined) return { limit };
  const after = cursor.split('.').map((part) => Number.parseInt(part, 36));
  after.pop();
  if (!after.every((part) => part >= 0 && part <= MAX_PART) || cursorOf(list, after) !== cursor) {
    throw invalidRequest('cursor: is not one that this list gave');
  }
  return { after, limit };
}

export function pageBody<Item>(
  list: string,
  data: Item[],
  next: readonly number[] | null,
): { data: Item[]; nextCursor: string | null } {
  return { data, nextCursor: next && cursorOf(list, next) };
}

/** Pages a list that is small enough to read whole. */
export function pageFromAll<Item>(
  list: string,
  all: readonly Item[],
  query: { cursor?: string; limit?: number },
): ReturnType<typeof pageBody<Item>> {
  const { after: [start = 0] = [], limit } = pageQuery(list, query);
  const end = start + limit;
  return pageBody(list, all.slice(start, end), end < all.length ? [end] : null);
}
