import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import { type DeclineCode, Declined } from '../client.ts';
import { ProviderFailure } from '../throttle.ts';

export const NOT_FOUND = 'provider_not_found';
/** A 4xx that is not recognised. It may be how BitGo refuses a repeat, so it proves nothing. */
export const UNRECOGNISED = 'provider_refused';

const REFUSALS: [RegExp, DeclineCode, string][] = [
  [/insufficient.*fee ?address/i, 'insufficient_gas', "The enterprise's gas tank at BitGo is low"],
  [/insufficient ?(balance|funds)/i, 'insufficient_liquidity', 'The BitGo wallet has too little'],
  [/denied by (a )?policy/i, 'provider_rejected', "BitGo's policy denies this withdrawal"],
];

const failure = z.object({
  status: z.number(),
  response: z
    .object({
      header: z.object({ 'retry-after': z.coerce.number().optional().catch(undefined) }),
      body: z
        .object({ name: z.string(), error: z.string(), needsUnlock: z.boolean() })
        .partial()
        .catch({}),
    })
    .optional(),
});

/**
 * Nothing of the SDK's error is kept but its status and BitGo's one-word `name`: the error holds
 * the request, and after a bad reply signature the access token itself.
 */
export function translate(error: unknown): BackendError {
  const { data } = failure.safeParse(error);
  if (!data) return new ProviderFailure('provider_unavailable', 'The connection to BitGo failed');
  const { status, response } = data;
  if (!response) {
    return new ProviderFailure('provider_unavailable', "A reply did not carry BitGo's signature");
  }
  const { name = '', error: text = '', needsUnlock } = response.body;
  const answered = `BitGo answered ${status}${/^[A-Za-z]{1,40}$/.test(name) ? ` ${name}` : ''}`;

  if (status === 429) {
    const seconds = response.header['retry-after'];
    return new ProviderFailure('provider_rate_limited', answered, seconds && seconds * 1000);
  }
  if (status === 401 && needsUnlock) {
    return new Declined('provider_declined', "The BitGo access token's spending limit is used up");
  }
  if (status === 401) return new ProviderFailure('provider_unauthorized', answered);
  if (status < 400 || status >= 500 || status === 408) {
    return new ProviderFailure('provider_unavailable', answered);
  }
  // A 404 with no body of BitGo's comes from something in between.
  if (status === 404 && (name || text)) return new BackendError(NOT_FOUND, answered);

  const refusal = REFUSALS.find(([wording]) => wording.test(`${name} ${text}`));
  return refusal ? new Declined(refusal[1], refusal[2]) : new BackendError(UNRECOGNISED, answered);
}
