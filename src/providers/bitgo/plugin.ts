import { z } from 'zod';
import { duration, integer, interval, oneOrMore, text, url } from '../../core/fields.ts';
import type { ProviderPlugin } from '../../core/plugin.ts';

const keys = {
  /** No default, so that nobody reaches the wrong BitGo by leaving it out. */
  environment: z.enum(['prod', 'test', 'custom']),
  url: url.optional(),
  // The SDK sends any other token in the clear, and checks no reply.
  accessToken: z.string().regex(/^v2x[0-9a-f]{64}$/, 'must be v2x and 64 hex digits'),
  webhookSecret: oneOrMore(text).default([]),
  requestsPerMinute: integer(1, 1_000_000).default(300),
  timeout: interval.default(30_000),
  feeChangeAfter: duration.default(15 * 60_000),
};

const walletKeys = {
  passphrase: text.optional(),
  videoApprovers: oneOrMore(text).optional(),
};

export type BitgoOptions = z.output<z.ZodObject<typeof keys>>;
export type WalletOptions = z.output<z.ZodObject<typeof walletKeys>>;

export const bitgo: ProviderPlugin<typeof keys> = {
  type: 'bitgo',
  keys,
  walletKeys,
  async open(name, options, runtime) {
    const { BitgoProvider } = await import('./provider.ts');
    return new BitgoProvider(name, options, runtime);
  },
};
