import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import type { Collector } from '../../../core/collector.ts';
import { DepositKeys } from '../../kit/deposit-keys.ts';
import { coinTypeOf } from '../address.ts';
import { collectionBudget } from '../fees.ts';
import type { Network } from '../network.ts';

const SLIP_44_COIN_TYPE = 784;

/** The key of the deposit address that was made from a salt. */
export type DepositKey = (salt: string) => Ed25519Keypair;

export function depositKeys(seed: Uint8Array): DepositKey {
  const keys = new DepositKeys(seed, SLIP_44_COIN_TYPE);
  return (salt) => Ed25519Keypair.fromSecretKey(keys.secretOf(salt));
}

export function openCollector({ terms }: Network, keyOf: DepositKey): Collector {
  return {
    makeAddresses: async (salts) =>
      salts.map((salt) => ({ address: keyOf(salt).toSuiAddress(), memo: null })),
    // Sponsored gas needs nothing on chain.
    obstacle: async () => null,
    quote: async (asset) => collectionBudget(await terms.recent(), coinTypeOf(asset)),
  };
}
