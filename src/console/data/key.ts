import { useSyncExternalStore } from 'react';
import { SluiceError } from '../../client/client.ts';
import { cache } from './cache.ts';

// The API key lives in this tab alone, and is gone when the tab closes.

const ITEM = 'sluice.key';
const listeners = new Set<() => void>();
let refusal: Error | null = null;

export function currentKey(): string | null {
  return sessionStorage.getItem(ITEM);
}

function store(key: string | null, why: Error | null): void {
  if (key === null) sessionStorage.removeItem(ITEM);
  else sessionStorage.setItem(ITEM, key);
  refusal = why;
  // What one key could read, the next may not.
  cache.clear();
  for (const listener of listeners) listener();
}

export function setKey(key: string): void {
  if (fitsHeader(key)) store(key, null);
  else signOut(unknownKey());
}

export function signOut(why: Error | null = null): void {
  store(null, why);
}

export function fitsHeader(key: string): boolean {
  return /^[!-~]+$/.test(key);
}

export function unknownKey(): SluiceError {
  return new SluiceError(401, { code: 'unauthorized', detail: '' });
}

export function useKey(): string | null {
  return useSyncExternalStore(subscribe, currentKey);
}

/** Why the last key was signed out, unless its holder asked for that. */
export function useRefusal(): Error | null {
  return useSyncExternalStore(subscribe, () => refusal);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** `sluice dev` prints a link that ends in `#key=...`. A browser never sends that part. */
export function takeKeyFromAddress(): void {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (!key) return;
  history.replaceState(null, '', location.pathname + location.search);
  if (key !== currentKey()) setKey(key);
}
