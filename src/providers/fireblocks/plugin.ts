import { z } from 'zod';
import { integer, interval, text, url } from '../../core/fields.ts';
import type { ProviderPlugin } from '../../core/plugin.ts';

const keys = {
  /** With its `/v1`. */
  url,
  apiKey: text,
  /** The API user's RSA key, as PEM. */
  secretKey: text,
  workspaceId: text,
  /** Needed only where it does not follow from `url`. */
  jwksUrl: url.optional(),
  requestsPerMinute: integer(6, 1_000_000).default(600),
  timeout: interval.default(15_000),
};

const walletKeys = {
  feeLevel: z.enum(['low', 'medium', 'high']).default('medium'),
  /** The gas that one EVM payment is taken to need, which turns a fee into a gas price. */
  gasAllowance: integer(21_000, 100_000_000).default(100_000),
};

export type FireblocksOptions = z.output<z.ZodObject<typeof keys>>;
export type VaultOptions = z.output<z.ZodObject<typeof walletKeys>>;

export const fireblocks: ProviderPlugin<typeof keys> = {
  type: 'fireblocks',
  keys,
  walletKeys,
  async open(name, options, runtime) {
    const { FireblocksProvider } = await import('./provider.ts');
    return new FireblocksProvider(name, options, runtime);
  },
};
