import type { Chain, ChainSettings } from '../../core/chain.ts';
import type { Runtime } from '../../core/runtime.ts';
import { parseDestination } from './address.ts';
import { parseKey } from './keys.ts';
import { Network, type NetworkOptions } from './network.ts';
import { SuiReader } from './reader.ts';
import { suiSender } from './sender.ts';

export function openSui(settings: ChainSettings, options: NetworkOptions, runtime: Runtime): Chain {
  const chain: Chain = {
    settings,
    network: `sui:${options.genesis}`,
    chainId: null,
    memo: 'none',
    parseDestination,
  };
  if (settings.rpc.length === 0) return chain;

  const network = new Network(settings.rpc, options, runtime);
  const reader = new SuiReader(settings, network);
  return {
    ...chain,
    reader,
    selfManaged: {
      curve: 'ed25519',
      parseKey: async (text) => parseKey(text),
      openSender: (signer) => suiSender({ settings, network, runtime }, reader, signer),
    },
  };
}
