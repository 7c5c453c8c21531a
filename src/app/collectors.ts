import type { ChainConfig, Config } from '../config/index.ts';
import type { Chain } from '../core/chain.ts';
import type { CollectorSetup } from '../deposits/actions/collector.ts';
import type { Backends } from './backends.ts';

/** One for each chain with `collect`. Only a process that has `keys` reads a seed. */
export function collectorSetups(
  config: Config,
  { chains, providers }: Backends,
  { keys }: { keys: boolean },
): CollectorSetup[] {
  return config.chains.flatMap(({ settings, plugin, wallets, readSeed }: ChainConfig) => {
    const chain = chains.get(settings.id) as Chain;
    const wallet = wallets.find(({ name }) => name === settings.collect?.wallet);
    if (!wallet) return [];
    const path = ['chains', settings.id, 'collect'];
    if (!config.deposits) throw config.errorAt(path, 'needs `deposits: {}` at the top level');
    const setup = { chain, backend: wallet.backend, parseContract: plugin.parseContract };
    if (chain.depositMemo) return setup;

    const { selfManaged } = chain;
    const provider = providers.get(wallet.backend);
    if (wallet.ref !== null && provider?.openCollector) {
      const open = provider.openCollector.bind(provider);
      const { ref, options } = wallet;
      return { ...setup, open: (address: string) => open(chain, { ref, address, options }) };
    }
    if (wallet.ref !== null || !selfManaged?.openCollector) {
      const message = `cannot make deposit addresses on ${settings.family}`;
      throw config.errorAt([...path, 'wallet'], message);
    }
    if (readSeed && !keys) return setup;
    const open = selfManaged.openCollector.bind(selfManaged);
    const seed = readSeed?.();
    return { ...setup, open: (address: string) => open(address, seed) };
  });
}
