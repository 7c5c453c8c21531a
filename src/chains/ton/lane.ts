import type { Signer } from '../../core/signer.ts';
import type { Network } from './network.ts';
import type { Wallet } from './wallet.ts';

/** What every step of one wallet's sender works with. */
export interface Lane extends Network {
  wallet: Wallet;
  signer: Signer;
}
