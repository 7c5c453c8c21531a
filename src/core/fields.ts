import { z } from 'zod';
import { parseAmount } from './amount.ts';

// The kinds of value in a config file. The loader keeps every scalar as the text that was written,
// so YAML can never round an address or an amount, and each field reads its own text.

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export const text = z.string('must be text').min(1, 'must not be empty');

/** In milliseconds. */
export const duration = z
  .string()
  .regex(/^\d{1,9}(ms|s|m|h|d)$/, 'must be a duration such as 250ms, 60s, 5m or 24h')
  .transform((value) => Number.parseInt(value, 10) * (UNIT_MS[value.replace(/\d+/, '')] ?? 0));

export const interval = duration.refine((ms) => ms > 0, 'must be longer than zero');

export function integer(min: number, max: number): z.ZodType<number, string> {
  const rule = `must be a whole number from ${min} to ${max}`;
  return z
    .string(rule)
    .regex(/^-?\d{1,16}$/, rule)
    .transform(Number)
    .refine((value) => value >= min && value <= max, rule);
}

export const flag = z
  .string()
  .regex(/^(true|false)$/i, 'must be true or false')
  .transform((value) => value.toLowerCase() === 'true');

/** At the ledger's scale. */
export const amount = z.string().transform((value, context) => {
  const parsed = parseAmount(value);
  if (parsed !== undefined) return parsed;
  context.addIssue('must be a plain decimal such as 12.5, with at most 18 decimals');
  return z.NEVER;
});

export const url = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

/** One value, or a list of them. */
export function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess(
    (value) => (Array.isArray(value) || value === undefined ? value : [value]),
    z.array(item).min(1, 'must not be empty'),
  );
}

/** Names end up in URLs, lane ids, ledger accounts and metric labels. */
export const name = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,63}$/,
    'must be a name of up to 64 letters, digits, "_", "." or "-"',
  );

export const requestsPerSecond = integer(1, 100_000);

/** A value read from a file ends in a line break, which no header may hold. */
export const headerValue = text.trim().regex(/^[ -~]+$/, 'must be one line of ASCII');

const headers = z
  .record(z.string(), headerValue)
  .refine((all) => Object.keys(all).every((name) => /^[\w-]+$/.test(name)), {
    error: 'must have names of letters, digits and dashes',
  })
  .transform((all) =>
    Object.fromEntries(Object.entries(all).map(([name, value]) => [name.toLowerCase(), value])),
  );

/** A URL, or a mapping that also gives its headers or its rate. */
export const endpoint = z.preprocess(
  (value) => (typeof value === 'string' ? { url: value } : value),
  z.strictObject({
    url: url.describe('May hold a key in its path, query or user part'),
    headers: headers.default({}).describe('Sent with each request, and kept secret'),
    requestsPerSecond: requestsPerSecond
      .nullable()
      .default(null)
      .describe("In place of the chain's"),
  }),
);

export const endpoints = oneOrMore(endpoint);
