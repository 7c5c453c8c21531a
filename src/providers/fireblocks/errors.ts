import { z } from 'zod';
import { retryAfterMs } from '../../chains/kit/failure.ts';
import { BackendError } from '../../core/errors.ts';
import { ProviderFailure } from '../throttle.ts';

export const DUPLICATE_EXTERNAL_ID = 1438;

/** Fireblocks answered with a 4xx about the request itself. */
export class ApiRefusal extends BackendError {
  constructor(
    readonly status: number,
    readonly apiCode: number | undefined,
  ) {
    const code = apiCode === undefined ? '' : `, code ${apiCode}`;
    super('provider_refused', `Fireblocks refused the request (HTTP ${status}${code})`);
  }
}

/** The API user's role does not allow it, or the workspace is frozen. */
export function isForbidden(error: unknown): error is ApiRefusal {
  return error instanceof ApiRefusal && (error.status === 403 || error.status === 423);
}

const httpError = z.object({
  response: z.object({
    statusCode: z.number(),
    headers: z.object({ 'retry-after': z.string().optional() }),
    data: z.object({ code: z.int() }).optional().catch(undefined),
  }),
});

/** Keeps only numbers: the SDK's error holds the API key, and a reply's text may echo it. */
export function translate(error: unknown, now: number): BackendError {
  const response = httpError.safeParse(error).data?.response;
  if (!response) return new ProviderFailure('provider_unavailable', 'Fireblocks did not answer');
  const { statusCode: status, headers, data } = response;
  const waitMs = retryAfterMs(headers['retry-after'], now);
  if (status === 429) {
    return new ProviderFailure('provider_rate_limited', "Fireblocks' rate limit was hit", waitMs);
  }
  if (status === 401) {
    const message = `Fireblocks refused the API key or its signature (code ${data?.code ?? 'none'})`;
    return new ProviderFailure('provider_unauthorized', message);
  }
  if (status >= 400 && status < 500 && status !== 408) return new ApiRefusal(status, data?.code);
  return new ProviderFailure('provider_unavailable', `Fireblocks answered HTTP ${status}`, waitMs);
}
