import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../data/api.ts';
import { readAllPages } from '../data/queries.ts';
import { plural } from '../ui/format.ts';

export type Receiver = Schemas['WebhookReceiver'];

export function useReceivers(): UseQueryResult<Receiver[]> {
  return useQuery({
    queryKey: ['receivers'],
    queryFn: () => readAllPages((query) => unwrap(api.GET('/v1/webhooks', { params: { query } }))),
  });
}

/** Longer than a receiver that keeps up is ever behind. */
const LAGGING_MS = 60_000;

export function isLagging({ untried, behindSince }: Receiver): boolean {
  return untried > 0 && behindSince !== null && Date.now() - Date.parse(behindSince) > LAGGING_MS;
}

/** A retry here and there is ordinary. Taking nothing, falling behind or missing one for good is not. */
export function needsAttention(receiver: Receiver): boolean {
  return receiver.failingSince !== null || receiver.failed > 0 || isLagging(receiver);
}

/** All the events that it wants and does not have. */
export function behindBy({ untried, untriedIsExact, retrying, failed }: Receiver): string {
  return `${untriedIsExact ? '' : 'at least '}${plural(untried + retrying + failed, 'event')}`;
}
