import { resolve } from 'node:path';
import { z } from 'zod';
import { duration, integer, text } from '../core/fields.ts';
import type { DatabaseLocation } from '../store/connect/connection.ts';
import { LOG_LEVELS } from './config.ts';
import { name } from './names.ts';

const listen = z.string().transform((value, context) => {
  const [, ipv6, host, port] = /^(?:\[([\da-f:.]+)\]:|([\w.-]+):)?(\d{1,5})$/i.exec(value) ?? [];
  if (Number(port) <= 65_535) return { host: ipv6 ?? host ?? '127.0.0.1', port: Number(port) };
  context.addIssue('must be a host and a port, such as 127.0.0.1:8080');
  return z.NEVER;
});

function database(folder: string): z.ZodType<DatabaseLocation, string> {
  return text.transform((value, context): DatabaseLocation => {
    if (/^postgres(ql)?:\/\//i.test(value)) {
      // An unescaped "#" or "/" would end the password early and make its start the port.
      const url = URL.canParse(value) ? new URL(value) : undefined;
      if (url && !url.hash && !url.pathname.includes('@')) return { kind: 'postgres', url: value };
      context.addIssue('is not a valid URL; percent-encode special characters in its password');
    } else if (/:\/\/|^\s*["']?postgres(ql)?:|\b(host|dbname|password)=/i.test(value)) {
      // Taken for a folder, a mistyped URL would start the gateway on an empty database.
      context.addIssue('must be a folder or a postgres:// URL');
    } else {
      return { kind: 'embedded', folder: resolve(folder, value) };
    }
    return z.NEVER;
  });
}

const limits = z.strictObject({
  backlog: integer(1, 100_000_000).default(250_000),
  requestsPerSecond: integer(1, 1_000_000).nullable().default(null),
});

/** The top-level keys that are about the process. */
export function serverKeys(folder: string) {
  return {
    listen: listen.prefault('127.0.0.1:8080'),
    database: database(folder).prefault('./data'),
    namespace: name.default('default'),
    balances: z.enum(['sluice', 'external']).default('sluice'),
    lease: duration
      .refine((ms) => ms >= 1000 && ms <= 3_600_000, 'must be from 1s to 1h')
      .default(15_000),
    limits: limits.prefault({}),
    logLevel: z.enum(LOG_LEVELS).default('info'),
  };
}
