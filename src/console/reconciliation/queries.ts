import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { PAGE_SIZE, type Page } from '../data/queries.ts';

export function useFindings(cursor?: string): UseQueryResult<Page<Schemas['RecordedFinding']>> {
  const query = { cursor, limit: PAGE_SIZE };
  return useQuery({
    queryKey: ['findings', cursor],
    queryFn: () => unwrap(api.GET('/v1/findings', { params: { query } })),
  });
}
