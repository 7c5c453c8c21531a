import { z } from 'zod';
import { integer, interval } from '../../core/fields.ts';

const GENESIS_HASHES = new Map([
  ['mainnet', '5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d'],
  ['devnet', 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG'],
  ['testnet', '4uhcVJyU9pJkvQyS88uRDiswHXSCkY3zQawwpjk2NsNY'],
]);

export const keys = {
  cluster: z
    .string()
    .transform((name) => GENESIS_HASHES.get(name) ?? name)
    .refine(
      (hash) => /^[1-9A-HJ-NP-Za-km-z]{32,44}$/.test(hash),
      'must be mainnet, devnet, testnet or a genesis hash',
    )
    .prefault('mainnet')
    .describe('`mainnet`, `devnet`, `testnet` or a genesis hash. Each endpoint must prove it'),
  minPriorityFee: integer(0, 1e12)
    .default(1000)
    .describe('The lowest bid, in micro-lamports for a compute unit'),
  priorityPercentile: integer(0, 100)
    .default(75)
    .describe("Which of the recent prices for the wallet's accounts to outbid"),
  resendAfter: interval
    .prefault('2s')
    .describe('How often an unseen transaction is sent again, unless many wait'),
  rpcTimeout: interval.prefault('10s').describe('For one request'),
};

export type SolanaOptions = z.output<z.ZodObject<typeof keys>>;
