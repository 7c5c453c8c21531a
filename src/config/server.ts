import { resolve } from 'node:path';
import { z } from 'zod';
import { duration, integer, name, oneOrMore, text } from '../core/fields.ts';
import type { DatabaseLocation } from '../db/connect/connection.ts';
import { LOG_LEVELS } from './config.ts';

const listen = z.string().transform((value, context) => {
  const [, ipv6, host, port] = /^(?:\[([\da-f:.]+)\]:|([\w.-]+):)?(\d{1,5})$/i.exec(value) ?? [];
  if (Number(port) <= 65_535) return { host: ipv6 ?? host ?? '127.0.0.1', port: Number(port) };
  context.addIssue('must be a host and a port, such as 127.0.0.1:8080');
  return z.NEVER;
});

const POSTGRES_URL = /^postgres(ql)?:\/\//i;

/** An unescaped "#" or "/" would end the password early and make its start the port. */
function isWellFormed(value: string): boolean {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  return url !== undefined && !url.hash && !url.pathname.includes('@');
}

const databaseUrl = text.refine(
  (value) => !POSTGRES_URL.test(value) || isWellFormed(value),
  'is not a valid URL; percent-encode special characters in its password',
);

/** A folder or a URL, which stands for `{ url }`. */
function database(folder: string): z.ZodType<DatabaseLocation> {
  const urls = z.strictObject({
    url: databaseUrl.describe('The same, where `database` has a `directUrl` too'),
    directUrl: databaseUrl
      .regex(POSTGRES_URL, 'must be a postgres:// URL')
      .optional()
      .describe('PostgreSQL itself, where `url` is a pooler in transaction mode'),
  });
  return z
    .preprocess((value) => (typeof value === 'string' ? { url: value } : value), urls)
    .transform(({ url, directUrl }, context): DatabaseLocation => {
      if (POSTGRES_URL.test(url)) return { kind: 'postgres', url, ...(directUrl && { directUrl }) };
      // Taken for a folder, a mistyped URL would start the gateway on an empty database.
      if (!directUrl && !/:\/\/|^\s*["']?postgres(ql)?:|\b(host|dbname|password)=/i.test(url)) {
        return { kind: 'embedded', folder: resolve(folder, url) };
      }
      context.addIssue(
        `must be ${directUrl ? 'two postgres:// URLs' : 'a folder or a postgres:// URL'}`,
      );
      return z.NEVER;
    });
}

const limits = z.strictObject({
  backlog: integer(1, 100_000_000)
    .default(250_000)
    .describe('How many withdrawals may be open before new ones get 429'),
  requestsPerSecond: integer(1, 1_000_000)
    .nullable()
    .default(null)
    .describe('For each API key, in each process'),
});

/** The top-level keys that are about the process. */
export function serverKeys(folder: string) {
  return {
    listen: listen
      .prefault('127.0.0.1:8080')
      .describe('`host:port`, `[ipv6]:port`, or a port on loopback'),
    database: database(folder)
      .prefault('./data')
      .describe('A folder for the embedded database, or a `postgres://` URL'),
    namespace: name
      .default('default')
      .describe('Part of every derived id, and fixed at the first start. Never share one'),
    balances: z
      .enum(['sluice', 'external'])
      .default('sluice')
      .describe("`external` if the caller's ledger has already checked the funds"),
    feeExempt: oneOrMore(text).default([]).describe('Users who pay no withdrawal fee'),
    lease: duration
      .refine((ms) => ms >= 1000 && ms <= 3_600_000, 'must be from 1s to 1h')
      .prefault('15s')
      .describe('How long a dead process keeps its lanes, from `1s` to `1h`'),
    limits: limits.prefault({}),
    logLevel: z.enum(LOG_LEVELS).default('info').describe('The least severe lines that are logged'),
  };
}
