import type { ChainSettings } from '../../core/chain.ts';
import type { Runtime } from '../../core/runtime.ts';
import type { Account } from './account.ts';
import type { Memory } from './memory.ts';
import type { Network } from './network.ts';

/** What the parts of one wallet's sender share. */
export interface Lane {
  settings: ChainSettings;
  network: Network;
  account: Account;
  memory: Memory;
  runtime: Runtime;
  /** The most that one transaction may cost. */
  ceiling: bigint;
  poolSize: number;
}
