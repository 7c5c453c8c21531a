import type { z } from 'zod';
import { BackendError } from '../core/errors.ts';
import { integer, text } from '../core/fields.ts';
import type { SignerPlugin } from '../core/plugin.ts';

const keys = {
  provider: text.default('fireblocks').describe("A provider's name in the config"),
  ref: text.describe("The vault account's id"),
  assetId: text.describe("Any asset whose wallet has the key, such as the chain's coin"),
  addressIndex: integer(0, 2 ** 31 - 1)
    .default(0)
    .describe('Which of its addresses'),
  publicKey: text
    .regex(/^(0x)?([0-9a-f]{2}){32,65}$/i, 'must be a public key in hex')
    .optional()
    .describe(
      'In hex. Only an Admin may ask Fireblocks for it, so give it with any other API user',
    ),
};

export type RawOptions = z.output<z.ZodObject<typeof keys>>;

/** Fireblocks signs; Sluice builds, orders and broadcasts. */
export const fireblocksRaw: SignerPlugin<typeof keys> = {
  type: 'fireblocks-raw',
  external: true,
  keys,
  async open(options, { providers, curve }) {
    const provider = providers.get(options.provider);
    if (provider?.openSigner) return provider.openSigner(curve, options);
    const message = `providers.${options.provider} must be a provider of type fireblocks`;
    throw new BackendError('invalid_config', message);
  },
};
