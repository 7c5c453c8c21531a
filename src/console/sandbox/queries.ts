import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { SandboxMenu, SandboxPaths } from '../../client/sandbox.ts';
import { clientOf, nullIfNotFound, unwrap } from '../data/api.ts';

export const sandboxApi = clientOf<SandboxPaths>();

/** Null unless this is `sluice dev`, and then it is not asked again. */
export function useSandbox(): UseQueryResult<SandboxMenu | null> {
  return useQuery({
    queryKey: ['sandbox'],
    queryFn: () => unwrap(sandboxApi.GET('/dev/sandbox')).catch(nullIfNotFound),
    staleTime: ({ state }) => (state.data === null ? Number.POSITIVE_INFINITY : 0),
  });
}
