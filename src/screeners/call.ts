import type { z } from 'zod';
import { ReplyTooLarge, TimedOut } from '../chains/kit/failure.ts';
import { httpRequest } from '../chains/kit/http.ts';
import { BackendError } from '../core/errors.ts';
import { headerValue, interval, url } from '../core/fields.ts';
import { SCREENING_UNAVAILABLE } from '../core/screening.ts';

const MAX_REPLY_BYTES = 256 * 1024;

/** Config keys that every screener has. */
export const screenerKeys = {
  credential: headerValue,
  timeout: interval
    .refine((ms) => ms <= 30_000, 'must be at most 30s')
    .prefault('10s')
    .describe('For one call, up to `30s`'),
};

/** A screener's credential has a config key of its own. */
export const screenerUrl = url.refine(
  (value) => !/^\w+:\/\/[^/?#]*@/.test(value),
  'must not hold a user name or password',
);

interface ScreeningCall {
  url: string;
  headers: Record<string, string>;
  /** JSON text. Without it, the call is a GET. */
  body?: string;
  timeoutMs: number;
}

export class ErrorStatus extends BackendError {
  constructor(readonly status: number) {
    super(SCREENING_UNAVAILABLE, `The screener answered with status ${status}`);
  }
}

/** Anything but a 2xx whose body fits `reply` is an outage. The error names no URL and no key. */
export async function callScreener<Reply>(
  { url, headers, body, timeoutMs }: ScreeningCall,
  reply: z.ZodType<Reply>,
): Promise<Reply> {
  const json = { accept: 'application/json', 'content-type': 'application/json' };
  const request = { url: new URL(url), headers: { ...json, ...headers }, body, timeoutMs };
  const response = await httpRequest({ ...request, maxReplyBytes: MAX_REPLY_BYTES }).catch(
    (error: unknown) => {
      if (error instanceof TimedOut) throw outage(`did not answer within ${timeoutMs} ms`);
      if (error instanceof ReplyTooLarge) throw outage('gave a reply larger than 256 KiB');
      throw outage('could not be reached');
    },
  );
  const { status } = response;
  if (status < 200 || status >= 300) throw new ErrorStatus(status);
  const text = new TextDecoder().decode(response.body);
  const parsed = reply.safeParse(parseJson(text));
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join('.');
  throw outage(field ? `gave a reply with no valid ${field}` : 'gave a reply that cannot be read');
}

function outage(what: string): BackendError {
  return new BackendError(SCREENING_UNAVAILABLE, `The screener ${what}`);
}

/** PostgreSQL stores neither a NUL nor half a surrogate pair, and a hit must not be lost to one. */
function parseJson(text: string): unknown {
  const storable = (value: string): string => value.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
  try {
    return JSON.parse(text, (_, value: unknown) => {
      if (typeof value === 'string') return storable(value);
      if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [storable(key), item]));
    });
  } catch {
    return undefined;
  }
}
