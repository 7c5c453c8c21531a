import type { Chain, ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { absentSigner } from '../../core/signer.ts';
import { parseAddress, parseDestination } from './address.ts';
import { collectOptionsOf, EvmCollector } from './collector.ts';
import type { EvmOptions } from './config.ts';
import { Network } from './network.ts';
import { EvmReader } from './reader.ts';
import { EvmSender } from './sender.ts';
import { unsignedVerifier } from './unsigned.ts';

export function openEvm(settings: ChainSettings, options: EvmOptions, runtime: Runtime): Chain {
  const { chainId, mempool, sendRpc } = options;
  const chain: Chain = {
    settings,
    network: `evm:${chainId}`,
    chainId,
    memo: 'none',
    parseAddress,
    parseDestination,
  };
  if (settings.rpc.length === 0) return chain;
  if (mempool === 'private' && !sendRpc) {
    const message = `Chain ${settings.id} has mempool: private, so it needs sendRpc`;
    throw new BackendError('invalid_config', message);
  }

  const network = new Network(settings, options, runtime);
  return {
    ...chain,
    reader: new EvmReader(network),
    unsigned: unsignedVerifier(chainId),
    selfManaged: {
      curve: 'secp256k1',
      parseKey,
      openSender: (signer) => new EvmSender(network, signer),
      openWatcher: (address) => new EvmSender(network, absentSigner('secp256k1'), address),
      ...(collectOptionsOf(settings) && {
        openCollector: (wallet) => new EvmCollector(network, wallet),
      }),
    },
  };
}

async function parseKey(text: string): Promise<Uint8Array> {
  const digits = /^(?:0x)?([0-9a-f]{64})$/i.exec(text.trim())?.[1];
  if (digits) return Uint8Array.from(Buffer.from(digits, 'hex'));
  throw new BackendError('invalid_key', 'An EVM key is 64 hex digits, with or without 0x');
}
