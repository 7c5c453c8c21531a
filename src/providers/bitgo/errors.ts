import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import { type DeclineCode, Declined } from '../client.ts';
import { ProviderFailure } from '../throttle.ts';

export const NOT_FOUND = 'provider_not_found';
/** BitGo already has a send with this `sequenceId`. */
export const DUPLICATE = 'provider_duplicate';
/** A 4xx that is not recognised. It may be how BitGo refuses a repeat, so it proves nothing. */
export const UNRECOGNISED = 'provider_refused';

const SPENT_LIMIT = 'The BitGo access token is locked, or this is above its spending limit';

/** By the error's name and text, with a space between them. The first match counts. */
const REFUSALS: [RegExp, DeclineCode, string][] = [
  [
    /insufficient.*(fee ?address|gas ?tank)/i,
    'insufficient_gas',
    "The enterprise's gas tank at BitGo is low",
  ],
  [/insufficient ?(balance|funds)/i, 'insufficient_liquidity', 'The BitGo wallet has too little'],
  [/denied by (a )?policy/i, 'provider_rejected', "BitGo's policy denies this withdrawal"],
  [/^(AddressError|InvalidAddress) /, 'provider_rejected', 'BitGo will not pay this address'],
  [/unlock limit exceeded/i, 'wallet_refused', SPENT_LIMIT],
  [/wallet is frozen/i, 'wallet_refused', 'The BitGo wallet is frozen'],
  [/lacks required scope/i, 'wallet_refused', 'The BitGo access token lacks a scope'],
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
  if (status === 401 && needsUnlock) return new Declined('wallet_refused', SPENT_LIMIT);
  if (status === 401) {
    const cause = /\bIP\b/.test(text)
      ? 'is not allowed from this IP address'
      : 'is wrong or expired';
    return new ProviderFailure('provider_unauthorized', `${answered}: the access token ${cause}`);
  }
  if (status < 400 || status >= 500 || status === 408) {
    return new ProviderFailure('provider_unavailable', answered);
  }
  // A 404 with no body of BitGo's comes from something in between. Some routes list only a 400.
  if (status === 404 ? name || text : /NotFound/.test(name)) {
    return new BackendError(NOT_FOUND, answered);
  }
  if (/^DuplicateSequenceId/.test(name)) return new BackendError(DUPLICATE, answered);

  const refusal = REFUSALS.find(([wording]) => wording.test(`${name} ${text}`));
  if (refusal) return new Declined(refusal[1], refusal[2]);
  if (status === 403 || status === 423) return new Declined('wallet_refused', answered);
  return new BackendError(UNRECOGNISED, answered);
}

export function hasCode(error: unknown, ...codes: string[]): error is BackendError {
  return error instanceof BackendError && codes.includes(error.code);
}
