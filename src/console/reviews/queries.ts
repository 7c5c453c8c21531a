import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { PAGE_SIZE, type Page } from '../data/queries.ts';

const params = { query: { status: 'AWAITING_APPROVAL', limit: PAGE_SIZE } } as const;

export function useWaitingMovements(): UseQueryResult<Page<Schemas['Movement']>> {
  return useQuery({
    queryKey: ['movements'],
    queryFn: () => unwrap(api.GET('/v1/movements', { params })),
  });
}

export function useWaitingPayouts(): UseQueryResult<Page<Schemas['Payout']>> {
  return useQuery({
    queryKey: ['payouts'],
    queryFn: () => unwrap(api.GET('/v1/payouts', { params })),
  });
}
