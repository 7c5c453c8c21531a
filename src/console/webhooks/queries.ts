import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { whole } from '../data/queries.ts';

export type Receiver = Schemas['WebhookReceiver'];

export function useReceivers(): UseQueryResult<Receiver[]> {
  return useQuery({
    queryKey: ['receivers'],
    queryFn: () => whole((query) => unwrap(api.GET('/v1/webhooks', { params: { query } }))),
  });
}

/** A retry here and there is ordinary. Taking nothing, or missing one for good, is not. */
export function isAiling({ failingSince, failed }: Receiver): boolean {
  return failingSince !== null || failed > 0;
}
