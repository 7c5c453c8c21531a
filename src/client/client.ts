import createFetchClient, { type Client } from 'openapi-fetch';
import type { components, paths } from './api.generated.ts';
import { type RetryOptions, retrying } from './retry.ts';

export type Schemas = components['schemas'];
export type SluiceClient = Client<paths, Parsed>;

/** A reply is typed as its JSON. Text, such as a report's CSV, is asked for with `parseAs`. */
type Parsed = `application/${string}`;

export interface ClientOptions extends RetryOptions {
  /** The gateway's address, without `/v1`. */
  url: string;
  key: string;
}

/** Paths, parameters, bodies and replies are all typed from openapi.yaml. */
export function createClient({ url, key, ...options }: ClientOptions): SluiceClient {
  const headers = { authorization: `Bearer ${key}` };
  return createFetchClient<paths, Parsed>({ baseUrl: url, headers, fetch: retrying(options) });
}

/** A reply that is not a success. */
export class SluiceError extends Error {
  override readonly name = 'SluiceError';
  /** Stable. It is `unexpected_reply` if something other than Sluice answered, such as a proxy. */
  readonly code: string;
  readonly problem: Schemas['Problem'] | null;

  constructor(
    readonly status: number,
    body: unknown,
  ) {
    const problem = isProblem(body) ? body : null;
    super(problem?.detail ?? `The server answered ${status}, and not as Sluice does`);
    this.code = problem?.code ?? 'unexpected_reply';
    this.problem = problem;
  }
}

/** The body of a successful reply. Any other is thrown as a `SluiceError`. */
export async function unwrap<Data>(
  call: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await call;
  if (data === undefined) throw new SluiceError(response.status, error);
  return data;
}

function isProblem(body: unknown): body is Schemas['Problem'] {
  return typeof body === 'object' && body !== null && 'code' in body && 'detail' in body;
}
