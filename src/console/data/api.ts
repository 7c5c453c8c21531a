import createClient from 'openapi-fetch';
import type { paths } from '../../client/api.generated.ts';
import { type Schemas, SluiceError, unwrap } from '../../client/client.ts';
import { currentKey, signOut } from './key.ts';

export { type Schemas, unwrap };

export type Withdrawal = Schemas['Withdrawal'];
export type Lane = Schemas['Lane'];
export type Slot = Schemas['Slot'];
export type Chain = Schemas['Chain'];
export type Caller = paths['/v1/me']['get']['responses'][200]['content']['application/json'];

/** A change may wait 25 s for a lane. A report is streamed at a pace that spares payments. */
const TIMEOUT_MS = { read: 20_000, change: 35_000, report: 600_000 };

async function send(request: Request): Promise<Response> {
  const key = currentKey();
  const asSignedIn = !request.headers.has('authorization');
  if (asSignedIn) request.headers.set('authorization', `Bearer ${key}`);
  const reads = request.method === 'GET';
  const report = new URL(request.url).pathname.startsWith('/v1/reports/');
  const signal = AbortSignal.timeout(TIMEOUT_MS[report ? 'report' : reads ? 'read' : 'change']);
  const response = await fetch(request, { signal }).catch(() => {
    const doubt = reads ? '' : ', so this may or may not have happened. Look before you repeat it';
    throw new Error(`Sluice did not answer${doubt}`);
  });
  if (response.status === 401 && asSignedIn) {
    const refusal = new SluiceError(
      401,
      await response
        .clone()
        .json()
        .catch(() => null),
    );
    if (key === currentKey()) signOut(refusal);
  }
  return response;
}

export function clientOf<Paths extends object>(): ReturnType<typeof createClient<Paths>> {
  return createClient<Paths>({ fetch: send });
}

export const api = clientOf<paths>();

/** Turns "there is none" into null. */
export function nullIfNotFound(error: unknown): null {
  if (error instanceof SluiceError && error.status === 404) return null;
  throw error;
}

export function byId(id: string): { params: { path: { id: string } } } {
  return { params: { path: { id } } };
}
