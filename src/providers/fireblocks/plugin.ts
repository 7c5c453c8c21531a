import type { ProviderPlugin } from '../../core/plugin.ts';
import { keys, walletKeys } from './config.ts';

export const fireblocks: ProviderPlugin<typeof keys> = {
  type: 'fireblocks',
  packages: ['@fireblocks/ts-sdk'],
  keys,
  walletKeys,
  async open(name, options, runtime) {
    const { FireblocksProvider } = await import('./provider.ts');
    return new FireblocksProvider(name, options, runtime);
  },
};
