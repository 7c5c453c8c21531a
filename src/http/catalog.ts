import type { z } from 'zod';

/** What a feature's `catalog.ts` tells clients to expect of it. */
export interface Catalog {
  /** By type: when each is recorded, and with what. */
  events: Record<string, { summary: string; data: z.ZodObject }>;
  /** By the `code` of a problem: what each means. */
  errors: Record<string, string>;
}

/** Those that any route may give. */
export const HTTP_ERRORS: Catalog['errors'] = {
  invalid_request: 'A field or a parameter is missing, unknown or malformed',
  invalid_amount: 'An amount is no positive decimal string, or has too many decimals',
  invalid_address: "The address is not one of the chain's, or may not be used for this",
  invalid_memo: 'The memo is malformed, or missing where the chain needs one',
  unknown_chain: 'No chain of that name is configured',
  unknown_asset: 'No such asset is configured',
  unauthorized: 'The key is missing or wrong',
  key_expired: 'The key has expired',
  key_revoked: 'The key has been revoked',
  out_of_scope: 'The key is limited to other chains or assets',
  forbidden: 'The key may not do this',
  not_found: 'There is no such route or record',
  request_timeout: 'The request took too long to arrive',
  request_id_conflict: 'The `requestId` was used before, with other content',
  body_too_large: 'The body is larger than the route allows',
  headers_too_large: 'The URL and the headers are too large',
  rate_limited: 'The key has made too many requests this second',
  overloaded: 'Too much is in progress. Repeat it later',
  starting: 'Sluice is starting. Repeat it later',
  database_unavailable: 'The database failed, so the result is unknown. Repeat the same request',
  console_not_built: "The console's files are missing",
  internal_error: 'Sluice failed. Its log says where',
};
