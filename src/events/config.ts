import { hash } from 'node:crypto';
import { z } from 'zod';
import type { ConfigReader } from '../core/config-reader.ts';
import { integer, interval, name, oneOrMore, text, url } from '../core/fields.ts';
import { OUTCOMES } from '../core/status.ts';
import { matchesType, type Receiver } from './rules/webhook.ts';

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

export const receiver = z.strictObject({
  name: name
    .optional()
    .describe(
      'Its place in the event log is kept under this, and a new name starts at the newest event. By default, made from the URL',
    ),
  url: url
    .refine((value) => !/%(?![\da-f]{2})/i.test(value), 'must write a "%" as %25')
    .describe(
      'Gets a POST for each event. A user and password in it are sent as basic authentication',
    ),
  secret: oneOrMore(secret).describe(
    '`whsec_` and base64, or a list. Each delivery is signed with all of them',
  ),
  types: oneOrMore(text).optional().describe('Only these event types, or groups such as `lane.*`'),
  outcomes: oneOrMore(z.enum(OUTCOMES)).optional().describe('Of `withdrawal.updated`, only these'),
  timeout: interval
    .refine((ms) => ms <= 60_000, 'must be at most 60s')
    .prefault('15s')
    .describe('For one delivery, up to `60s`'),
  concurrency: integer(1, 256).default(16).describe('Deliveries in flight at once'),
});

const receivers = z.array(receiver).max(MAX_RECEIVERS, `may have at most ${MAX_RECEIVERS} entries`);

export function readWebhooks(source: ConfigReader, eventTypes: readonly string[]): Receiver[] {
  const read = (source.read(['webhooks'], receivers.default([])) ?? []).map((entry) => ({
    name: entry.name ?? nameFrom(entry.url),
    url: entry.url,
    secrets: entry.secret,
    types: entry.types ?? null,
    outcomes: entry.outcomes ?? null,
    timeoutMs: entry.timeout,
    concurrency: entry.concurrency,
  }));
  for (const [index, { name, types }] of read.entries()) {
    // A misspelt type would silently match nothing.
    for (const [place, pattern] of (types ?? []).entries()) {
      if (eventTypes.some((known) => matchesType(pattern, known))) continue;
      const rule = 'must be an event type such as withdrawal.updated, or a group such as lane.*';
      source.fault(['webhooks', index, 'types', place], rule);
    }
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
