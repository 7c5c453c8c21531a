import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { operations } from '../../client/api.generated.ts';
import { api, byId, nullIfNotFound, unwrap, type Withdrawal } from '../data/api.ts';
import { PAGE_SIZE, type Page } from '../data/queries.ts';

export type WithdrawalQuery = NonNullable<operations['listWithdrawals']['parameters']['query']>;

export function useWithdrawals(filter: WithdrawalQuery): UseQueryResult<Page<Withdrawal>> {
  const query = { limit: PAGE_SIZE, ...filter };
  return useQuery({
    queryKey: ['withdrawals', query],
    queryFn: () => unwrap(api.GET('/v1/withdrawals', { params: { query } })),
  });
}

/** Null if there is none. */
export function useWithdrawal(id: string | null | undefined): UseQueryResult<Withdrawal | null> {
  return useQuery({
    queryKey: ['withdrawal', id],
    queryFn: id
      ? () => unwrap(api.GET('/v1/withdrawals/{id}', byId(id))).catch(nullIfNotFound)
      : skipToken,
  });
}
