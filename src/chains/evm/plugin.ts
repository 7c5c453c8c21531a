import type { FamilyPlugin } from '../../core/plugin.ts';
import { collectKeys, keys } from './config.ts';

export const evm: FamilyPlugin<typeof keys> = {
  family: 'evm',
  keys,
  batches: true,
  collectKeys,
  async parseContract(text) {
    const parsed = (await import('./address.ts')).parseAddress(text);
    return 'refused' in parsed ? undefined : parsed.address;
  },
  async open(settings, options, runtime) {
    return (await import('./chain.ts')).openEvm(settings, options, runtime);
  },
};
