import { navigate, useSearch } from 'wouter/use-browser-location';

export type Filters = Record<string, string | undefined>;

/** A list's filters and its place in it. They live in the URL, so that a view can be shared. */
export function useFilters(): [Filters, (changes: Filters) => void] {
  const filters: Filters = Object.fromEntries(new URLSearchParams(useSearch()));
  const change = (changes: Filters): void => {
    // A cursor belongs to the filters that it was given under.
    navigate(location.pathname + queryOf({ ...filters, cursor: undefined, ...changes }));
  };
  return [filters, change];
}

export function queryOf(filters: Filters): string {
  const given = Object.entries(filters).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

const DAY_MS = 86_400_000;

/** The days in the URL as the API's period. The last day counts whole. */
export function periodOf({ from, to }: Filters): { from?: string; to?: string } {
  return { from: from && startOf(from, 0), to: to && startOf(to, 1) };
}

/** What is not a day is left for the API to refuse. */
function startOf(day: string, daysLater: number): string {
  const ms = Date.parse(`${day}T00:00:00Z`);
  return Number.isNaN(ms) ? day : new Date(ms + daysLater * DAY_MS).toISOString();
}
