import type { FamilyPlugin } from '../../core/plugin.ts';
import { GENESIS, keys } from './config.ts';

export const sui: FamilyPlugin<typeof keys> = {
  family: 'sui',
  keys,
  collectSeed: true,
  parseContract: async (contract) => (await import('./address.ts')).parseCoinType(contract),
  async open(settings, { network, ...limits }, runtime) {
    const { openSui } = await import('./chain.ts');
    const genesis = GENESIS.get(network) ?? network;
    return openSui(settings, { ...limits, genesis }, runtime);
  },
};
