import type { Chain, ChainSettings } from '../../core/chain.ts';
import { BackendError } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { parseAddress } from './address.ts';
import { Network } from './network.ts';
import type { EvmOptions } from './plugin.ts';
import { EvmReader } from './reader.ts';
import { EvmSender } from './sender.ts';

export function openEvm(settings: ChainSettings, options: EvmOptions, runtime: Runtime): Chain {
  const { chainId, mempool, sendRpc } = options;
  const chain: Chain = {
    settings,
    network: `evm:${chainId}`,
    chainId,
    memo: 'none',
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
    selfManaged: {
      curve: 'secp256k1',
      parseKey,
      openSender: (signer) => new EvmSender(network, signer),
    },
  };
}

function parseDestination(
  text: string,
  memo: string | null,
): ReturnType<Chain['parseDestination']> {
  const parsed = parseAddress(text);
  if ('refused' in parsed) return parsed;
  if (memo !== null) {
    return { refused: { code: 'invalid_memo', message: 'An EVM transfer carries no memo' } };
  }
  return { address: parsed.address, canonical: parsed.address, memo };
}

async function parseKey(text: string): Promise<Uint8Array> {
  const digits = /^(?:0x)?([0-9a-f]{64})$/i.exec(text.trim())?.[1];
  if (digits) return Uint8Array.from(Buffer.from(digits, 'hex'));
  throw new BackendError('invalid_key', 'An EVM key is 64 hex digits, with or without 0x');
}
