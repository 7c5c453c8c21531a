import type { Chain, ChainSettings } from '../../core/chain.ts';
import type { Runtime } from '../../core/runtime.ts';
import { parseDestination } from './address.ts';
import { Cluster } from './cluster.ts';
import { parseKey } from './keys.ts';
import { Mints } from './mints.ts';
import type { SolanaOptions } from './plugin.ts';
import { openReader } from './reader.ts';
import { openSender } from './sender.ts';
import { Wallet } from './wallet.ts';

export function openSolana(
  settings: ChainSettings,
  options: SolanaOptions,
  runtime: Runtime,
): Chain {
  const chain: Chain = {
    settings,
    // CAIP-2 names a cluster by the start of its genesis hash.
    network: `solana:${options.cluster.slice(0, 32)}`,
    chainId: null,
    memo: 'optional',
    parseDestination,
  };
  if (settings.rpc.length === 0) return chain;

  const cluster = new Cluster(settings, options, runtime);
  const mints = new Mints(cluster);
  return {
    ...chain,
    reader: openReader(cluster, mints),
    selfManaged: {
      curve: 'ed25519',
      parseKey: async (text) => parseKey(text),
      openSender: (signer) => openSender(new Wallet(cluster, mints, signer)),
    },
  };
}
