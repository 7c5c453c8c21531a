import { z } from 'zod';
import { integer, interval } from '../../core/fields.ts';
import type { FamilyPlugin } from '../../core/plugin.ts';

const GENESIS_HASHES = new Map([
  ['mainnet', '5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d'],
  ['devnet', 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG'],
  ['testnet', '4uhcVJyU9pJkvQyS88uRDiswHXSCkY3zQawwpjk2NsNY'],
]);

const keys = {
  /** Read as the cluster's genesis hash. */
  cluster: z
    .string()
    .transform((name) => GENESIS_HASHES.get(name) ?? name)
    .refine(
      (hash) => /^[1-9A-HJ-NP-Za-km-z]{32,44}$/.test(hash),
      'must be mainnet, devnet, testnet or a genesis hash',
    )
    .prefault('mainnet'),
  /** In micro-lamports for a compute unit. */
  minPriorityFee: integer(0, 1e12).default(1000),
  priorityPercentile: integer(0, 100).default(75),
  resendAfter: interval.default(2000),
  rpcTimeout: interval.default(10_000),
  requestsPerSecond: integer(1, 100_000).optional(),
};

export type SolanaOptions = z.output<z.ZodObject<typeof keys>>;

export const solana: FamilyPlugin<typeof keys> = {
  family: 'solana',
  keys,
  async parseContract(text) {
    const { isAddress } = await import('./address.ts');
    return isAddress(text) ? text : undefined;
  },
  async open(settings, options, runtime) {
    const { openSolana } = await import('./chain.ts');
    return openSolana(settings, options, runtime);
  },
};
