import { createHash } from 'node:crypto';
import { z } from 'zod';
import { oneOrMore } from '../core/fields.ts';
import { type ApiKey, ROLES } from '../core/roles.ts';
import type { Source } from './source.ts';

const MIN_KEY_LENGTH = 16;

const entry = z.strictObject({
  name: z
    .string()
    .regex(
      /^[\p{L}\p{N}][\p{L}\p{N}_.@+ -]{0,63}$/u,
      'must be a name of up to 64 letters, digits, spaces or "_.@+-"',
    ),
  key: z
    .string()
    .trim()
    .min(MIN_KEY_LENGTH, `must have at least ${MIN_KEY_LENGTH} characters; see sluice keygen`)
    .regex(/^[!-~]{0,512}$/, 'must be at most 512 ASCII characters with no spaces')
    .optional(),
  sha256: z
    .string()
    .regex(/^[\da-f]{64}$/i, 'must be 64 hex digits')
    .toLowerCase()
    .optional(),
  roles: oneOrMore(z.enum(ROLES)),
});

export function hashApiKey(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}

export function readApiKeys(source: Source): ApiKey[] {
  const entries = source.read(['apiKeys'], z.array(entry).min(1, 'must not be empty')) ?? [];
  const keys: ApiKey[] = [];
  for (const [index, { name, key, sha256: given, roles }] of entries.entries()) {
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
    const twin = keys.findIndex((other) => other.sha256 === sha256);
    if (twin >= 0) source.fault(path, `is the same key as apiKeys[${twin}]`);
    keys.push({ name, sha256, roles: [...new Set(roles)] });
  }
  return keys;
}
