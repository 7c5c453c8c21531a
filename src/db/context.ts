import type { Chain } from '../core/chain.ts';
import type { Runtime } from '../core/runtime.ts';
import type { Database } from './database.ts';
import type { WakeupCalls } from './wakeups.ts';

/** What every feature works with. */
export interface Context extends Runtime {
  database: Database;
  wakeups: WakeupCalls;
  namespace: string;
  chains: ReadonlyMap<string, Chain>;
}
