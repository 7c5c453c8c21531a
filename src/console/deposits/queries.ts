import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { operations } from '../../client/api.generated.ts';
import { api, byId, type Schemas, unlessMissing, unwrap } from '../data/api.ts';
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
    queryFn: () => unwrap(api.GET('/v1/deposits/{id}', byId(id))).catch(unlessMissing),
  });
}
