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

/**
 * One page of what meets any of several conditions, newest first. Each is read by itself, in the
 * order of its own index: given them all at once, the planner may walk the whole table instead.
 */
export async function pageOfAny<Condition, Row>(
  conditions: readonly Condition[],
  read: (condition: Condition) => PromiseLike<Row[]>,
  page: PageQuery,
  position: (row: Row) => number[],
): Promise<Page<Row>> {
  const found = new Map<string, Row>();
  for (const condition of conditions) {
    for (const row of await read(condition)) found.set(position(row).join(), row);
  }
  const newestFirst = (one: Row, other: Row): number => {
    const [ones, others] = [position(one), position(other)];
    return others.map((part, place) => part - (ones[place] ?? 0)).find(Boolean) ?? 0;
  };
  return pageOf([...found.values()].sort(newestFirst), page, position);
}
