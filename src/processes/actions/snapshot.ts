import { createHmac, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import type { Snapshot } from '../rules/difference.ts';

const HASH_CHARACTERS = 16;

const slowHash = promisify<string, string, number, Buffer>(scrypt);

/**
 * `secret` never leaves the database, so a digest confirms no guess at a value. Whoever has a dump
 * has that too, so what a person may have chosen is first hashed slowly.
 */
export async function snapshotOf(
  values: ReadonlyMap<string, string>,
  secret: string,
): Promise<Snapshot> {
  const hash = (...parts: unknown[]): string =>
    createHmac('sha256', secret)
      .update(JSON.stringify(parts))
      .digest('hex')
      .slice(0, HASH_CHARACTERS);
  const slowly = new Map<string, string>();
  for (const [key, value] of values) {
    if (!mayHoldPassword(key, value) || slowly.has(value)) continue;
    slowly.set(value, (await slowHash(value, secret, 32)).toString('hex'));
  }
  const entries = [...values.keys()].sort().map((key) => {
    const value = values.get(key) ?? '';
    return [key, hash(key, slowly.get(value) ?? value)] as const;
  });
  return { digest: hash(entries), fingerprints: Object.fromEntries(entries) };
}

function mayHoldPassword(key: string, value: string): boolean {
  return /(password|passphrase|authorization)$/i.test(key) || /:\/\/[^/]*@/.test(value);
}
