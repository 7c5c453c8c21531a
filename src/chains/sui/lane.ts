import type { DepositKey } from './deposits/collector.ts';
import type { KnownCoins } from './known-coins.ts';
import type { Network } from './network.ts';
import type { Wallet } from './wallet.ts';

/** What every step of one wallet's sender works with. */
export interface Lane extends Network {
  wallet: Wallet;
  /** Only the collecting wallet has it. */
  depositKey: DepositKey | undefined;
  knownCoins: KnownCoins;
  /** The most that one transaction may cost. */
  ceiling: bigint;
  poolSize: number;
}
