import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api, byId, type Chain, type Lane, type Schemas, type Slot, unwrap } from './api.ts';

// Reads that more than one page needs.

export const PAGE_SIZE = 50;

const LARGEST_PAGE = 1000;

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
}

/** For lists that are known to be short. */
export async function readAllPages<Item>(
  read: (paging: { limit: number; cursor?: string }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (let cursor: string | undefined; ; ) {
    const { data, nextCursor } = await read({ limit: LARGEST_PAGE, cursor });
    items.push(...data);
    // The event log gives a cursor even at its end.
    if (nextCursor === null || data.length < LARGEST_PAGE) return items;
    cursor = nextCursor;
  }
}

export function useChains(): UseQueryResult<Chain[]> {
  return useQuery({
    queryKey: ['chains'],
    queryFn: () => readAllPages((query) => unwrap(api.GET('/v1/chains', { params: { query } }))),
  });
}

export function useChain(id: string): Chain | undefined {
  return useChains().data?.find((chain) => chain.id === id);
}

export function useLanes(): UseQueryResult<Lane[]> {
  return useQuery({
    queryKey: ['lanes'],
    queryFn: () => readAllPages((query) => unwrap(api.GET('/v1/lanes', { params: { query } }))),
  });
}

/** Oldest first. */
export function useSlots(lane: string, enabled = true): UseQueryResult<Slot[]> {
  return useQuery({
    queryKey: ['slots', lane],
    queryFn: async () => (await unwrap(api.GET('/v1/lanes/{id}/slots', byId(lane)))).data.reverse(),
    enabled,
  });
}

export function useBacklog(): UseQueryResult<Schemas['Backlog'][]> {
  return useQuery({
    queryKey: ['backlog'],
    queryFn: async () => (await unwrap(api.GET('/v1/statistics/backlog'))).data,
  });
}

export function countOf(
  backlog: readonly Schemas['Backlog'][],
  statuses: readonly Schemas['Backlog']['status'][],
): number {
  const counted = backlog.filter(({ status }) => statuses.includes(status));
  return counted.reduce((total, { count }) => total + count, 0);
}

export function useFreezes(): UseQueryResult<Schemas['Freeze'][]> {
  return useQuery({
    queryKey: ['freezes'],
    queryFn: () =>
      readAllPages((paging) =>
        unwrap(api.GET('/v1/freezes', { params: { query: { ...paging, active: 'true' } } })),
      ),
  });
}
