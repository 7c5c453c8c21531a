import type { Chain } from '../core/chain.ts';
import { BackendError } from '../core/errors.ts';
import type { Policy } from '../core/policy/policy.ts';
import type { Runtime } from '../core/runtime.ts';
import type { Cues } from '../store/cues.ts';
import { type Database, storeErrorIn } from '../store/database.ts';

/** What every stage works with. */
export interface Context extends Runtime {
  database: Database;
  cues: Cues;
  namespace: string;
  chains: ReadonlyMap<string, Chain>;
  /** Absent where none is configured. */
  policy?: Policy;
}

export const TOPICS = {
  /** There is something new in a chain's queue. */
  queue: (chain: string): string => `queue:${chain}`,
  /** A provider says that something happened to one of its wallets. */
  provider: (name: string): string => `provider:${name}`,
  /** A lease, a pause, a freeze or a command changed. */
  roster: 'roster',
  /** A command was answered. */
  answers: 'answers',
  /** A saga is waiting to be started or woken. */
  sagas: 'sagas',
  /** A provider says that something has arrived on a chain. */
  incoming: (chain: string): string => `incoming:${chain}`,
} as const;

/** An error as log fields. A stranger's message may hold a secret, so only its place is given. */
export function describe(error: unknown): { error: string; at?: string } {
  const known = error instanceof BackendError ? error : storeErrorIn(error);
  if (known) return { error: known.message };
  if (!(error instanceof Error)) return { error: 'a value that is not an error was thrown' };
  const frames = error.stack?.split('\n').filter((line) => /^\s+at /.test(line));
  const name = error.message.startsWith('Broken invariant') ? error.message : error.name;
  return { error: name, at: frames?.slice(0, 4).join('') };
}
