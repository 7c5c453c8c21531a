import type { Chain, ChainSettings } from '../../core/chain.ts';
import { invariant } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { absentSigner } from '../../core/signer.ts';
import { DepositKeys } from '../kit/deposit-keys.ts';
import { parseAddress, parseDestination } from './address.ts';
import type { SolanaOptions } from './config.ts';
import { openCollector } from './deposits/collector.ts';
import { parseKey } from './keys.ts';
import { Lane } from './lane.ts';
import { openNetwork } from './network.ts';
import { openReader } from './reader.ts';
import { openSender } from './sender.ts';
import { unsignedVerifier } from './unsigned.ts';

/** Solana's number in SLIP-44. */
const COIN_TYPE = 501;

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
    parseAddress,
    parseDestination,
  };
  if (settings.rpc.length === 0) return chain;

  const network = openNetwork(settings, options, runtime);
  const keyless = (address: string) => new Lane(network, absentSigner('ed25519'), { address });
  const keysOf = (seed: Uint8Array) => new DepositKeys(seed, COIN_TYPE);
  return {
    ...chain,
    reader: openReader(network),
    unsigned: unsignedVerifier(network),
    selfManaged: {
      curve: 'ed25519',
      parseKey: async (text) => parseKey(text),
      openSender(signer, _, seed) {
        return openSender(new Lane(network, signer, { depositKeys: seed && keysOf(seed) }));
      },
      openWatcher: (address) => openSender(keyless(address)),
      openCollector(wallet, seed) {
        invariant(seed, "Solana's deposit addresses have a seed");
        return openCollector(keyless(wallet), keysOf(seed));
      },
    },
  };
}
