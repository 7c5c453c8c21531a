import { useSyncExternalStore } from 'react';
import { cache } from './cache.ts';

// The API key lives in this tab alone, and is gone when the tab closes.

const ITEM = 'sluice.key';
const listeners = new Set<() => void>();

export function currentKey(): string | null {
  return sessionStorage.getItem(ITEM);
}

export function setKey(key: string | null): void {
  if (key === null) sessionStorage.removeItem(ITEM);
  else sessionStorage.setItem(ITEM, key);
  // What one key could read, the next may not.
  cache.clear();
  for (const listener of listeners) listener();
}

export function useKey(): string | null {
  return useSyncExternalStore(subscribe, currentKey);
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
  setKey(key);
}
