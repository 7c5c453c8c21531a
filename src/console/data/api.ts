import createClient from 'openapi-fetch';
import type { paths } from '../../client/api.generated.ts';
import { type Schemas, SluiceError, unwrap } from '../../client/client.ts';
import { currentKey, setKey } from './key.ts';

export { type Schemas, unwrap };

export type Withdrawal = Schemas['Withdrawal'];
export type Lane = Schemas['Lane'];
export type Slot = Schemas['Slot'];
export type Chain = Schemas['Chain'];
export type Caller = paths['/v1/me']['get']['responses'][200]['content']['application/json'];
export type Role = Caller['roles'][number];

const READ_TIMEOUT_MS = 20_000;

async function send(request: Request): Promise<Response> {
  const key = currentKey();
  const asSignedIn = !request.headers.has('authorization');
  if (asSignedIn) request.headers.set('authorization', `Bearer ${key}`);
  const reads = request.method === 'GET';
  const signal = reads ? AbortSignal.timeout(READ_TIMEOUT_MS) : null;
  const response = await fetch(request, { signal }).catch(() => {
    const doubt = reads ? '' : ', so this may or may not have happened. Look before you repeat it';
    throw new Error(`Sluice did not answer${doubt}`);
  });
  if (response.status === 401 && asSignedIn && key === currentKey()) setKey(null);
  return response;
}

export function clientOf<Paths extends object>(): ReturnType<typeof createClient<Paths>> {
  return createClient<Paths>({ fetch: send });
}

export const api = clientOf<paths>();

/** Turns "there is none" into null. */
export function unlessMissing(error: unknown): null {
  if (error instanceof SluiceError && error.status === 404) return null;
  throw error;
}

export function byId(id: string): { params: { path: { id: string } } } {
  return { params: { path: { id } } };
}
