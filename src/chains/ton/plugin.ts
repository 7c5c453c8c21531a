import type { FamilyPlugin } from '../../core/plugin.ts';
import { keys, walletKeys } from './config.ts';

export const ton: FamilyPlugin<typeof keys> = {
  family: 'ton',
  packages: ['@ton/core', '@ton/crypto', '@ton/ton'],
  keys,
  walletKeys,
  async parseContract(text) {
    const { parseContract } = await import('./address.ts');
    return parseContract(text);
  },
  async open(settings, options, runtime) {
    const { openTon } = await import('./chain.ts');
    return openTon(settings, options, runtime);
  },
};
