import type { FamilyPlugin } from '../../core/plugin.ts';
import { keys } from './config.ts';

export const solana: FamilyPlugin<typeof keys> = {
  family: 'solana',
  packages: ['@solana/spl-token', '@solana/web3.js'],
  keys,
  batches: true,
  collectSeed: true,
  async parseContract(text) {
    const { isAddress } = await import('./address.ts');
    return isAddress(text) ? text : undefined;
  },
  async open(settings, options, runtime) {
    const { openSolana } = await import('./chain.ts');
    return openSolana(settings, options, runtime);
  },
};
