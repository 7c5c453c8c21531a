import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { readAllPages } from '../data/queries.ts';

export type Process = Schemas['Process'];
export type Watcher = Schemas['DepositWatcher'];

export function useProcesses(): UseQueryResult<Process[]> {
  return useQuery({
    queryKey: ['processes'],
    queryFn: () => readAllPages((query) => unwrap(api.GET('/v1/processes', { params: { query } }))),
  });
}

export function useWatchers(): UseQueryResult<Watcher[]> {
  return useQuery({
    queryKey: ['watchers'],
    queryFn: () =>
      readAllPages((query) => unwrap(api.GET('/v1/deposit-watchers', { params: { query } }))),
  });
}
