import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { BackendError, invariant } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';

const CIPHER = 'aes-256-gcm';
const OPTIONS = { authTagLength: 16 };

function idOf(key: Uint8Array): string {
  return createHmac('sha256', key).update('key id').digest('hex').slice(0, 12);
}

/** Bound to its withdrawal, so that it cannot be moved to another in the database. */
export function encryptTravelRule(
  [key]: readonly Uint8Array[],
  withdrawalId: string,
  data: JsonObject,
): string {
  invariant(key, 'the database has a key for Travel Rule data');
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce, OPTIONS).setAAD(Buffer.from(withdrawalId));
  const body = Buffer.concat([cipher.update(JSON.stringify(data)), cipher.final()]);
  const parts = [nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64'));
  return [idOf(key), ...parts].join('.');
}

export function decryptTravelRule(
  keys: readonly Uint8Array[],
  withdrawalId: string,
  sealed: string,
): JsonObject {
  const [keyId, nonce = '', tag = '', body = ''] = sealed.split('.');
  const key = keys.find((candidate) => idOf(candidate) === keyId);
  if (!key) {
    const message = 'The key that encrypted it is no longer in policy.travelRule.key';
    throw new BackendError('travel_rule_unreadable', message);
  }
  try {
    const decipher = createDecipheriv(CIPHER, key, Buffer.from(nonce, 'base64'), OPTIONS);
    decipher.setAAD(Buffer.from(withdrawalId)).setAuthTag(Buffer.from(tag, 'base64'));
    return JSON.parse(
      Buffer.concat([decipher.update(body, 'base64'), decipher.final()]).toString(),
    );
  } catch {
    throw new BackendError('travel_rule_unreadable', 'The stored data has been altered');
  }
}
