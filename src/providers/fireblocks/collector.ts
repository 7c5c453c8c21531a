import type { Collector } from '../../core/collector.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import type { Clock } from '../../core/runtime.ts';
import { cannotCollect, providerCollector } from '../collection.ts';
import type { FireblocksApi } from './api.ts';
import type { Assets } from './assets.ts';
import { checkVault } from './check.ts';
import type { VaultOptions } from './config.ts';
import { DepositVaults } from './deposit-vaults.ts';
import { Fees } from './fees.ts';
import { VaultAddresses } from './vault-addresses.ts';

const NO_GAS_WALLET = cannotCollect(
  "Put the Gas Station's address in `gasWallets`, or its gas would be credited to users",
);

export function openCollector(
  api: FireblocksApi,
  assets: Assets,
  wallet: ProviderWallet,
  clock: Clock,
): Collector {
  const { chain } = assets;
  const fees = new Fees(api, assets, wallet.options as VaultOptions, clock);
  const addresses = chain.spendsFromAnyAddress
    ? new VaultAddresses(api, assets, wallet.ref, clock)
    : new DepositVaults(api, assets);
  return providerCollector(chain, {
    addressNamed: (name) => addresses.addressNamed(name),
    async obstacle() {
      if (assets.evm && chain.settings.gasWallets.length === 0) return NO_GAS_WALLET;
      // With a wrong asset id, an address would be one of another network.
      await checkVault(api, assets, wallet);
      return null;
    },
    fee: (asset) => fees.quote(asset),
  });
}
