import type { z } from 'zod';
import { BackendError } from '../core/errors.ts';
import { interval, text, url } from '../core/fields.ts';
import { OUTAGE } from '../core/screening.ts';

const MAX_REPLY_BYTES = 256 * 1024;

/** Config keys that every screener has. */
export const screenerKeys = {
  // A key read from a file ends in a line break, which no header may hold.
  credential: text.trim().regex(/^[ -~]+$/, 'must be one line of ASCII'),
  timeout: interval.refine((ms) => ms <= 30_000, 'must be at most 30s').default(10_000),
};

/** `fetch` refuses such a URL, which would look like an outage that never ends. */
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

/** Anything but a 2xx whose body fits `reply` is an outage. The error names no URL and no key. */
export async function callScreener<Reply>(
  { url, headers, body, timeoutMs }: ScreeningCall,
  reply: z.ZodType<Reply>,
): Promise<Reply> {
  let text: string;
  try {
    const response = await fetch(url, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { accept: 'application/json', 'content-type': 'application/json', ...headers },
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    text = await readBody(response);
    if (!response.ok) throw outage(`answered with status ${response.status}`);
  } catch (error) {
    if (error instanceof BackendError) throw error;
    const late = error instanceof Error && error.name === 'TimeoutError';
    throw outage(late ? `did not answer within ${timeoutMs} ms` : 'could not be reached');
  }
  const parsed = reply.safeParse(parseJson(text));
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join('.');
  throw outage(field ? `gave a reply with no valid ${field}` : 'gave a reply that cannot be read');
}

function outage(what: string): BackendError {
  return new BackendError(OUTAGE, `The screener ${what}`);
}

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw outage('gave a reply larger than 256 KiB');
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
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
