import { integer, text } from '../../core/fields.ts';
import type { FamilyPlugin } from '../../core/plugin.ts';

/** A network is named by the digest of its genesis checkpoint. */
const GENESIS = new Map([
  ['mainnet', '4btiuiMPvEENsttpZC7CZ53DruC3MAgfznDbASZ7DR6S'],
  ['testnet', '69WiPg3DAQiwdxfncX6wYQ2siKwAe6L9BZthQea3JNMD'],
]);

const keys = {
  network: text
    .regex(
      /^(mainnet|testnet|[1-9A-HJ-NP-Za-km-z]{32,44})$/,
      'must be mainnet, testnet, or the base58 digest of a genesis checkpoint',
    )
    .default('mainnet'),
  rpcConcurrency: integer(1, 256).default(16),
  requestsPerSecond: integer(1, 100_000).optional(),
};

export const sui: FamilyPlugin<typeof keys> = {
  family: 'sui',
  keys,
  parseContract: async (contract) => (await import('./address.ts')).parseCoinType(contract),
  async open(settings, { network, ...limits }, runtime) {
    const { openSui } = await import('./chain.ts');
    const genesis = GENESIS.get(network) ?? network;
    return openSui(settings, { ...limits, genesis }, runtime);
  },
};
