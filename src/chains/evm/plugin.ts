import { z } from 'zod';
import { flag, integer, interval, oneOrMore, url } from '../../core/fields.ts';
import type { FamilyPlugin } from '../../core/plugin.ts';

const keys = {
  chainId: integer(1, Number.MAX_SAFE_INTEGER),
  mempool: z
    .enum(['public', 'sequencer', 'private'], 'must be public, sequencer or private')
    .default('public'),
  /** Where transactions are sent, if not to `rpc`. */
  sendRpc: oneOrMore(url).optional(),
  /** Detected unless it is given. */
  opStack: flag.optional(),
  rpcTimeout: interval.default(10_000),
  rpcConcurrency: integer(1, 1024).default(16),
};

export type EvmOptions = z.output<z.ZodObject<typeof keys>>;

export const evm: FamilyPlugin<typeof keys> = {
  family: 'evm',
  keys,
  async parseContract(text) {
    const parsed = (await import('./address.ts')).parseAddress(text);
    return 'refused' in parsed ? undefined : parsed.address;
  },
  async open(settings, options, runtime) {
    return (await import('./chain.ts')).openEvm(settings, options, runtime);
  },
};
