import { z } from 'zod';
import type { ChainSettings } from '../core/chain.ts';
import type { ConfigReader } from '../core/config-reader.ts';
import { flag, oneOrMore, text } from '../core/fields.ts';
import { type ApiKey, hashApiKey, ROLES } from './roles.ts';

const MIN_KEY_LENGTH = 16;

export const apiKey = z.strictObject({
  name: z
    .string()
    .regex(
      /^[\p{L}\p{N}][\p{L}\p{N}_.@+ -]{0,63}$/u,
      'must be a name of up to 64 letters, digits, spaces or "_.@+-"',
    )
    .describe('The actor in the audit trail. Unique, whatever its case'),
  key: z
    .string()
    .trim()
    .min(MIN_KEY_LENGTH, `must have at least ${MIN_KEY_LENGTH} characters; see sluice keygen`)
    .regex(/^[!-~]{0,512}$/, 'must be at most 512 ASCII characters with no spaces')
    .optional()
    .describe('The key itself: 16 to 512 ASCII characters with no spaces'),
  sha256: z
    .string()
    .regex(/^[\da-f]{64}$/i, 'must be 64 hex digits')
    .toLowerCase()
    .optional()
    .describe('In place of `key`: its hash, as `sluice keygen` prints it'),
  roles: oneOrMore(z.enum(ROLES)).describe('What it may do, as one role or a list'),
  expires: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], {
      error: 'must be a day such as 2027-06-30, or an RFC 3339 time',
    })
    .transform(Date.parse)
    .optional()
    .describe('A day, which means its start in UTC, or an RFC 3339 time'),
  chains: oneOrMore(text).optional().describe('Limits the key to these chains'),
  assets: oneOrMore(text).optional().describe('Limits the key to these assets'),
  payoutsOnly: flag.optional().describe('Its withdrawals must be rows of a payout'),
});

export function readApiKeys(source: ConfigReader): ApiKey[] {
  const entries = source.read(['apiKeys'], z.array(apiKey).min(1, 'must not be empty')) ?? [];
  const keys: ApiKey[] = [];
  for (const [
    index,
    { name, key, sha256: given, roles, expires, ...limits },
  ] of entries.entries()) {
    const path = ['apiKeys', index];
    const sha256 = given ?? hashApiKey(key ?? '');
    if ((key === undefined) === (given === undefined)) {
      source.fault(path, 'needs either key or sha256');
    } else if (sha256 === hashApiKey('')) {
      source.fault([...path, 'sha256'], 'is the hash of an empty key');
    }
    // Approvals count distinct names, so one person must not appear as two.
    if (keys.some((other) => other.name.toLowerCase() === name.toLowerCase())) {
      source.fault([...path, 'name'], 'is the name of an earlier key');
    }
    const duplicate = keys.findIndex((other) => other.sha256 === sha256);
    if (duplicate >= 0) source.fault(path, `is the same key as apiKeys[${duplicate}]`);
    keys.push({ name, sha256, roles: [...new Set(roles)], expiresAt: expires, ...limits });
  }
  return keys;
}

/** A misspelt chain or asset would only show when the key was refused. */
export function checkKeyScopes(
  source: ConfigReader,
  keys: readonly ApiKey[],
  chains: readonly ChainSettings[],
): void {
  const known = {
    chains: chains.map(({ id }) => id),
    assets: [...new Set(chains.flatMap(({ assets }) => [...assets.keys()]))],
  };
  for (const [index, key] of keys.entries()) {
    for (const part of ['chains', 'assets'] as const) {
      if (key[part]?.some((one) => !known[part].includes(one))) {
        source.fault(['apiKeys', index, part], `must be among ${known[part].join(', ')}`);
      }
    }
  }
}
