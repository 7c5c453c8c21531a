export const INTERVALS = ['day', 'month'] as const;

/** A year of days. Each costs a query. */
export const MAX_PERIODS = 366;

/** `from`, each start of a day or a month in UTC after it, and `to`. Null if they make too many periods. */
export function boundariesOf(
  from: number,
  to: number,
  interval: (typeof INTERVALS)[number],
): number[] | null {
  const boundaries = [from];
  for (let at = from; at < to; ) {
    const date = new Date(at);
    const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
    at =
      interval === 'day' ? Date.UTC(year, month, date.getUTCDate() + 1) : Date.UTC(year, month + 1);
    if (boundaries.push(Math.min(at, to)) > MAX_PERIODS + 1) return null;
  }
  return boundaries;
}
