import { hash } from 'node:crypto';
import { z } from 'zod';
import { EVENT_TYPES } from '../core/event.ts';
import { integer, interval, oneOrMore, text, url } from '../core/fields.ts';
import { OUTCOMES } from '../core/status.ts';
import { matchesType, type Receiver } from '../core/webhook.ts';
import { name } from './names.ts';
import type { Source } from './source.ts';

const MAX_RECEIVERS = 32;
const MIN_SECRET_BYTES = 16;

const secret = text.transform((value, context) => {
  const encoded = value.replace(/^whsec_/, '');
  const bytes = Buffer.from(encoded, 'base64');
  if (z.base64().safeParse(encoded).success && bytes.length >= MIN_SECRET_BYTES) return bytes;
  const rule = `must be whsec_ and at least ${MIN_SECRET_BYTES} bytes in base64`;
  context.addIssue(`${rule}, as from: echo whsec_$(openssl rand -base64 32)`);
  return z.NEVER;
});

// A misspelt type would silently match nothing.
const type = text.refine(
  (pattern) => EVENT_TYPES.some((known) => matchesType(pattern, known)),
  'must be an event type such as withdrawal.updated, or a group such as lane.*',
);

const receiver = z.strictObject({
  name: name.optional(),
  url: url.refine((value) => !/%(?![\da-f]{2})/i.test(value), 'must write a "%" as %25'),
  secret: oneOrMore(secret),
  types: oneOrMore(type).optional(),
  outcomes: oneOrMore(z.enum(OUTCOMES)).optional(),
  timeout: interval.refine((ms) => ms <= 60_000, 'must be at most 60s').default(15_000),
  concurrency: integer(1, 256).default(16),
});

const receivers = z.array(receiver).max(MAX_RECEIVERS, `may have at most ${MAX_RECEIVERS} entries`);

export function readWebhooks(source: Source): Receiver[] {
  const read = (source.read(['webhooks'], receivers.default([])) ?? []).map((entry) => ({
    name: entry.name ?? nameFrom(entry.url),
    url: entry.url,
    secrets: entry.secret,
    types: entry.types ?? null,
    outcomes: entry.outcomes ?? null,
    timeoutMs: entry.timeout,
    concurrency: entry.concurrency,
  }));
  for (const [index, { name }] of read.entries()) {
    if (read.findIndex((other) => other.name === name) < index) {
      source.fault(['webhooks', index], 'needs a name that no other receiver has');
    }
  }
  return read;
}

/** The path may hold a token, so it is hashed. A password or a query can change freely. */
function nameFrom(address: string): string {
  const { hostname, origin, pathname } = new URL(address);
  const host = hostname.replace(/[^\w.-]/g, '').slice(0, 55);
  return `${host}-${hash('sha256', origin + pathname).slice(0, 8)}`;
}
