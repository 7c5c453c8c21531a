import type { z } from 'zod';
import { BackendError } from '../core/errors.ts';
import { integer, text } from '../core/fields.ts';
import type { SignerPlugin } from '../core/plugin.ts';

const keys = {
  /** A provider's name in the config. */
  provider: text.default('fireblocks'),
  /** The vault account's id. */
  ref: text,
  /** Any asset whose wallet has the key, such as the chain's coin. */
  assetId: text,
  addressIndex: integer(0, 2 ** 31 - 1).default(0),
  /** Lets the gateway start while Fireblocks is down. Every signature is checked against it. */
  publicKey: text.regex(/^(0x)?([0-9a-f]{2}){32,65}$/i, 'must be a public key in hex').optional(),
};

export type RawOptions = z.output<z.ZodObject<typeof keys>>;

/** Fireblocks signs; Sluice builds, orders and broadcasts. */
export const fireblocksRaw: SignerPlugin<typeof keys> = {
  type: 'fireblocks-raw',
  keys,
  async open(options, { providers, curve }) {
    const provider = providers.get(options.provider);
    if (provider?.openSigner) return provider.openSigner(curve, options);
    const message = `providers.${options.provider} must be a provider of type fireblocks`;
    throw new BackendError('invalid_config', message);
  },
};
