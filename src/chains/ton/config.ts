import { z } from 'zod';
import { amount, duration, integer } from '../../core/fields.ts';

const LEDGER_UNITS_PER_NANOTON = 1_000_000_000n;

export const keys = {
  network: z
    .enum(['mainnet', 'testnet'], 'must be mainnet or testnet')
    .default('mainnet')
    .describe('Each endpoint must prove it. A V5R1 key has another address on each'),
  validFor: duration
    .refine((ms) => ms >= 1000 && ms <= 3_600_000, 'must be from 1s to 1h')
    .prefault('60s')
    .describe("How long a signed message lives by the chain's clock, from `1s` to `1h`"),
  jettonGas: amount
    .refine(
      (value) => value > 0n && value % LEDGER_UNITS_PER_NANOTON === 0n,
      'must be above zero, with at most 9 decimals',
    )
    .transform((value) => value / LEDGER_UNITS_PER_NANOTON)
    .prefault('0.05')
    .describe('Toncoin attached to each jetton transfer. What is not used comes back'),
};

export const walletKeys = {
  version: z
    .enum(['v5r1', 'v4r2'], 'must be v5r1 or v4r2')
    .default('v5r1')
    .describe('The wallet contract'),
  subwallet: integer(0, 32_767)
    .default(0)
    .describe('Gives one key several wallets. On V4R2 it is added to the usual wallet id'),
};

export type TonOptions = z.output<z.ZodObject<typeof keys>>;

export type WalletOptions = z.output<z.ZodObject<typeof walletKeys>>;
