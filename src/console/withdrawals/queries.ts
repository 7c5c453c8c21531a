import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { operations } from '../../client/api.generated.ts';
import { api, byId, unlessMissing, unwrap, type Withdrawal } from '../data/api.ts';
import { PAGE_SIZE, type Page } from '../data/queries.ts';

export type WithdrawalQuery = NonNullable<operations['listWithdrawals']['parameters']['query']>;

const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const LONGEST_NAME = 128;
/** More than any one transaction pays. */
const LARGEST_BATCH = 1000;

export function listWithdrawals(filter: WithdrawalQuery): Promise<Page<Withdrawal>> {
  const query = { limit: PAGE_SIZE, ...filter };
  return unwrap(api.GET('/v1/withdrawals', { params: { query } }));
}

/** Null if there is none. */
function findWithdrawal(id: string): Promise<Withdrawal | null> {
  return unwrap(api.GET('/v1/withdrawals/{id}', byId(id))).catch(unlessMissing);
}

export function useWithdrawal(id: string | undefined): UseQueryResult<Withdrawal | null> {
  return useQuery({
    queryKey: ['withdrawal', id],
    queryFn: id ? () => findWithdrawal(id) : skipToken,
  });
}

/** The name of the key that created it, which its first event has. Null until that is visible. */
export function useCreator(withdrawalId: string): UseQueryResult<string | null> {
  const params = { query: { withdrawalId, limit: 1 } };
  return useQuery({
    queryKey: ['creator', withdrawalId],
    queryFn: async () => (await unwrap(api.GET('/v1/events', { params }))).data[0]?.actor ?? null,
    staleTime: ({ state }) => (state.data ? Number.POSITIVE_INFINITY : 0),
  });
}

/**
 * Text can be an id, a request id, a hash or a user, and each has an index. Only a user can have
 * more than a page, so the other matches lead the first page and the cursor is the user's.
 */
export async function search(text: string, filter: WithdrawalQuery): Promise<Page<Withdrawal>> {
  const first = filter.cursor === undefined;
  const isName = text.length <= LONGEST_NAME;
  const [identified, ...pages] = await Promise.all([
    first && ID.test(text) ? findWithdrawal(text.toLowerCase()) : null,
    first && isName ? listWithdrawals({ ...filter, requestId: text }) : null,
    first ? listWithdrawals({ ...filter, txHash: text, limit: LARGEST_BATCH }) : null,
    isName ? listWithdrawals({ ...filter, userId: text }) : null,
  ]);
  const found = [identified ?? [], ...pages.map((page) => page?.data ?? [])].flat();
  const data = [...new Map(found.map((withdrawal) => [withdrawal.id, withdrawal])).values()];
  return { data, nextCursor: pages.at(-1)?.nextCursor ?? null };
}
