import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../config/index.ts';
import type { Chain } from '../core/chain.ts';
import type { Provider } from '../core/provider.ts';
import type { Runtime } from '../core/runtime.ts';
import type { Wallet } from '../payments/rules/wallet.ts';
import { withConfigPath } from './config-path.ts';
import { openWallets } from './wallets.ts';

export interface Backends {
  chains: ReadonlyMap<string, Chain>;
  providers: ReadonlyMap<string, Provider>;
  wallets: Wallet[];
}

export interface BackendOptions {
  /** Opens the wallets, as a process that drives lanes must. */
  keys: boolean;
  /** What is running. A chain that is unchanged is kept, with all that it has learnt of its endpoints. */
  previous?: { config: Config; chains: Backends['chains'] };
}

/**
 * Turns a config into its adapters. The only I/O is opening the signers, and without `keys` there
 * is none. Throws a `ConfigError` that names the part that could not be opened, unless that is a
 * signer outside the config: its wallet is then `unopened`.
 */
export async function openBackends(
  config: Config,
  runtime: Runtime,
  { keys, previous }: BackendOptions,
): Promise<Backends> {
  const providers = new Map<string, Provider>();
  for (const { name, plugin, options } of config.providers) {
    const open = (): Promise<Provider> => plugin.open(name, options, runtime);
    providers.set(name, await withConfigPath(config, ['providers', name], open));
  }

  const chains = new Map<string, Chain>();
  for (const { settings, plugin, options } of config.chains) {
    const path = ['chains', settings.id];
    const unchanged = previous?.config.chains.some((one) =>
      isDeepStrictEqual([one.settings, one.options], [settings, options]),
    );
    const chain =
      (unchanged && previous?.chains.get(settings.id)) ||
      (await withConfigPath(config, path, () => plugin.open(settings, options, runtime)));
    const duplicate = [...chains.values()].find(({ network }) => network === chain.network);
    if (duplicate) throw config.errorAt(path, `is the same network as ${duplicate.settings.id}`);
    for (const address of settings.gasWallets) {
      const parsed = chain.parseAddress(address);
      if (!('refused' in parsed)) continue;
      throw config.errorAt([...path, 'gasWallets'], `has ${address}: ${parsed.refused.message}`);
    }
    chains.set(settings.id, chain);
  }
  const wallets = keys ? await openWallets(config, chains, providers) : [];
  return { chains, providers, wallets };
}
