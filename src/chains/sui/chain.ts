import type { Chain, ChainSettings } from '../../core/chain.ts';
import { invariant } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { absentSigner } from '../../core/signer.ts';
import { parseAddress, parseDestination } from './address.ts';
import type { SuiOptions } from './config.ts';
import { depositKeys, openCollector } from './deposits/collector.ts';
import { parseKey } from './keys.ts';
import { openNetwork } from './network.ts';
import { SuiReader } from './reader.ts';
import { openSender } from './sender.ts';
import { unsignedVerifier } from './unsigned.ts';
import { Wallet } from './wallet.ts';

export function openSui(settings: ChainSettings, options: SuiOptions, runtime: Runtime): Chain {
  const chain: Chain = {
    settings,
    network: `sui:${options.genesis}`,
    chainId: null,
    memo: 'none',
    parseAddress,
    parseDestination,
  };
  if (settings.rpc.length === 0) return chain;

  const network = openNetwork(settings, options, runtime);
  return {
    ...chain,
    reader: new SuiReader(network),
    unsigned: unsignedVerifier(network.nodes, options.genesis),
    selfManaged: {
      curve: 'ed25519',
      parseKey: async (text) => parseKey(text),
      openSender: (signer, _, seed) =>
        openSender(network, new Wallet(signer), seed ? depositKeys(seed) : undefined),
      openWatcher: (address) => openSender(network, new Wallet(absentSigner('ed25519'), address)),
      openCollector(_, seed) {
        invariant(seed, 'a Sui collector has its seed');
        return openCollector(network, depositKeys(seed));
      },
    },
  };
}
