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
