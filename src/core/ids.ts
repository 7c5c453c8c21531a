import { hash } from 'node:crypto';

/**
 * A UUID that depends only on its parts. Ids are derived and never drawn, so that a request which
 * is repeated after a restore from backup gets the id, and the references, that it had before.
 */
export function deriveId(...parts: string[]): string {
  const hex = hash('sha256', JSON.stringify(parts));
  const variant = '89ab'[Number.parseInt(hex.charAt(16), 16) % 4];
  const head = `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}`;
  return `${head}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

export function withdrawalId(namespace: string, kind: string, requestId: string): string {
  return deriveId(namespace, 'withdrawal', kind, requestId);
}

/**
 * The 64 hex digits that a user's deposit address follows from, on every chain. `ordinal` is above
 * zero only where a short memo was another user's already.
 */
export function depositSalt(namespace: string, userId: string, ordinal = 0): string {
  return hash('sha256', JSON.stringify([namespace, 'deposit-address', userId, ordinal]));
}

export function isId(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
}

/** `ordinal` counts the withdrawal's slots from 1. */
export function referenceOf(withdrawalId: string, ordinal: number): string {
  return `${withdrawalId.replaceAll('-', '')}-${ordinal}`;
}

/** The withdrawal that a reference names. Null for text that is not one of ours. */
export function withdrawalIdIn(reference: string | null): string | null {
  const parts = reference?.match(
    /^([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})-\d/,
  );
  return parts ? parts.slice(1).join('-') : null;
}

/** The user who holds Sluice's own transfers. */
export const HOUSE_USER = 'sluice:house';

/** Hex is the same in either case. Other encodings are not. */
export function spellHash(txHash: string): string {
  return /^(0x)?[0-9a-f]{64}$/i.test(txHash) ? txHash.toLowerCase() : txHash;
}
