import type { ProviderPlugin } from '../../core/plugin.ts';
import { keys, walletKeys } from './config.ts';

export const bitgo: ProviderPlugin<typeof keys> = {
  type: 'bitgo',
  packages: [
    '@bitgo/sdk-api',
    '@bitgo/sdk-coin-eth',
    '@bitgo/sdk-core',
    '@bitgo/sdk-lib-mpc',
    '@bitgo/statics',
    '@bitgo/unspents',
    'openpgp',
  ],
  keys,
  walletKeys,
  async open(name, options, runtime) {
    const { BitgoProvider } = await import('./provider.ts');
    return new BitgoProvider(name, options, runtime);
  },
};
