import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { operations } from '../../client/api.generated.ts';
import { api, byId, nullIfNotFound, type Schemas, unwrap } from '../data/api.ts';
import { PAGE_SIZE, type Page } from '../data/queries.ts';

export type Deposit = Schemas['Deposit'];
export type DepositQuery = NonNullable<operations['listDeposits']['parameters']['query']>;

export function useDeposits(filter: DepositQuery): UseQueryResult<Page<Deposit>> {
  const query = { limit: PAGE_SIZE, ...filter };
  return useQuery({
    queryKey: ['deposits', query],
    queryFn: () => unwrap(api.GET('/v1/deposits', { params: { query } })),
  });
}

export function useQuarantined(): UseQueryResult<Page<Deposit>> {
  return useDeposits({ status: 'QUARANTINED' });
}

export function useDeposit(id: string): UseQueryResult<Deposit | null> {
  return useQuery({
    queryKey: ['deposit', id],
    queryFn: () => unwrap(api.GET('/v1/deposits/{id}', byId(id))).catch(nullIfNotFound),
  });
}

/** The sum reads every holding, so it is not taken at each event. */
const TOTALS_FRESH_MS = 15_000;

export function useHoldingTotals(): UseQueryResult<Schemas['HoldingTotal'][]> {
  return useQuery({
    queryKey: ['holding totals'],
    queryFn: async () => (await unwrap(api.GET('/v1/holdings/totals'))).data,
    staleTime: TOTALS_FRESH_MS,
  });
}
