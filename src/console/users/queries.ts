import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { neverSeen } from '../../client/advice.ts';
import { SluiceError } from '../../client/client.ts';
import { api, type Schemas, unwrap } from '../data/api.ts';

export function byUser(userId: string): { params: { path: { userId: string } } } {
  return { params: { path: { userId } } };
}

/** Null for text that cannot be a user's id. */
function findUser(userId: string): Promise<Schemas['User'] | null> {
  return unwrap(api.GET('/v1/users/{userId}', byUser(userId))).catch((error: unknown) => {
    if (error instanceof SluiceError && [400, 404].includes(error.status)) return null;
    throw error;
  });
}

export function useUser(userId: string): UseQueryResult<Schemas['User'] | null> {
  return useQuery({ queryKey: ['user', userId], queryFn: () => findUser(userId) });
}

/** A misspelt id is a valid one, so nothing else would catch it. */
export async function doubtAbout(userId: string | undefined): Promise<string | null> {
  if (userId === undefined) return null;
  return findUser(userId).then(
    (user) => (user?.known ? null : neverSeen(userId)),
    () => `Sluice could not say whether it has seen the user "${userId}".`,
  );
}
