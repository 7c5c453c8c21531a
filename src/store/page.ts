/** `after` is the position that an earlier page ended at. */
export interface PageQuery {
  after?: number[];
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  /** Null at the end of the list. */
  next: number[] | null;
}

export interface Period {
  from?: number;
  to?: number;
}

/** `rows` were read with one more than the limit, to learn whether there is another page. */
export function pageOf<Row>(
  rows: Row[],
  { limit }: PageQuery,
  position: (row: Row) => number[],
): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: last !== undefined && rows.length > limit ? position(last) : null };
}

/** A filter that applies only when its value was given. */
export function given<Value, Filter>(
  value: Value | undefined,
  filter: (value: Value) => Filter,
): Filter | undefined {
  return value === undefined ? undefined : filter(value);
}
