import { z } from 'zod';
import { duration, integer, interval, oneOrMore, text, url } from '../../core/fields.ts';

export const keys = {
  /** No default, so that nobody reaches the wrong BitGo by leaving it out. */
  environment: z.enum(['prod', 'test', 'custom']).describe('Which BitGo'),
  url: url
    .optional()
    .describe('A scheme, host and port, required for `custom`. HTTPS unless it is loopback'),
  // The SDK sends any other token in the clear, and checks no reply.
  accessToken: z
    .string()
    .regex(/^v2x[0-9a-f]{64}$/, 'must be v2x and 64 hex digits')
    .describe('`v2x` and 64 hex digits'),
  webhookSecret: oneOrMore(text)
    .default([])
    .describe('One, or a list during a rotation. Without one, every webhook is refused'),
  requestsPerMinute: integer(1, 1_000_000)
    .default(300)
    .describe('For each process. BitGo allows a user 360 in all'),
  timeout: interval.prefault('30s').describe('For one call'),
  feeChangeAfter: duration
    .prefault('15m')
    .describe('How long BitGo makes a transaction wait before a fee change'),
};

export const walletKeys = {
  passphrase: text
    .optional()
    .describe('Of a hot wallet. It decrypts the user key in memory, and is never sent'),
  videoApprovers: oneOrMore(text)
    .optional()
    .describe('Of a custodial wallet: BitGo user ids, sent with each withdrawal'),
};

export type BitgoOptions = z.output<z.ZodObject<typeof keys>>;
export type WalletOptions = z.output<z.ZodObject<typeof walletKeys>>;

export const HOSTS = { prod: 'https://app.bitgo.com', test: 'https://app.bitgo-test.com' };

/** Which of BitGo's own services a config reaches. Calling one `custom` does not make it another. */
export function serviceOf({
  environment,
  url,
}: Pick<BitgoOptions, 'environment' | 'url'>): BitgoOptions['environment'] {
  if (environment !== 'custom' || !url) return environment;
  const { origin } = new URL(url);
  return (['prod', 'test'] as const).find((name) => HOSTS[name] === origin) ?? 'custom';
}
