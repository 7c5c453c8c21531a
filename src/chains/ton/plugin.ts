import { z } from 'zod';
import { amount, duration, integer } from '../../core/fields.ts';
import type { FamilyPlugin } from '../../core/plugin.ts';

const LEDGER_UNITS_PER_NANOTON = 1_000_000_000n;

const keys = {
  network: z.enum(['mainnet', 'testnet'], 'must be mainnet or testnet').default('mainnet'),
  /** For each endpoint. Toncenter gives a free key 10. */
  requestsPerSecond: integer(1, 10_000).default(10),
  /** How long a signed message lives, by the chain's clock. */
  validFor: duration
    .refine((ms) => ms >= 1000 && ms <= 3_600_000, 'must be from 1s to 1h')
    .default(60_000),
  /** Nanotons attached to each jetton transfer. What it does not use comes back. */
  jettonGas: amount
    .refine(
      (value) => value > 0n && value % LEDGER_UNITS_PER_NANOTON === 0n,
      'must be above zero, with at most 9 decimals',
    )
    .transform((value) => value / LEDGER_UNITS_PER_NANOTON)
    .default(50_000_000n),
};

const walletKeys = {
  version: z.enum(['v5r1', 'v4r2'], 'must be v5r1 or v4r2').default('v5r1'),
  subwallet: integer(0, 32_767).default(0),
};

export type TonOptions = z.output<z.ZodObject<typeof keys>>;
export type WalletOptions = z.output<z.ZodObject<typeof walletKeys>>;

export const ton: FamilyPlugin<typeof keys> = {
  family: 'ton',
  keys,
  walletKeys,
  async parseContract(text) {
    const { parseContract } = await import('./address.ts');
    return parseContract(text);
  },
  async open(settings, options, runtime) {
    const { openTon } = await import('./chain.ts');
    return openTon(settings, options, runtime);
  },
};
