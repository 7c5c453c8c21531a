import type { Plugins } from '../../../src/config/index.ts';
import type { Chain, ChainSettings } from '../../../src/core/chain.ts';
import { BackendError } from '../../../src/core/errors.ts';
import { text } from '../../../src/core/fields.ts';
import type { Provider } from '../../../src/core/provider.ts';
import type { AnySender } from '../../../src/core/sender.ts';
import type { Signer } from '../../../src/core/signer.ts';
import type { Process } from '../machine/process.ts';
import type { Run } from '../run.ts';
import { Link } from './link.ts';
import { ProviderSender } from './provider.ts';
import { readerOf } from './reader.ts';
import { SelfManagedSender } from './self-managed.ts';

/** One process's adapters. The config loader and the wiring around them are the real ones. */
export function pluginsFor(run: Run, process: Process): Plugins {
  const linkTo = (name: unknown) => new Link(run, process, run.networkNamed(name as string));
  const custodian: Provider = {
    name: 'custodian',
    openSender: (chain, { address }) => new ProviderSender(linkTo(chain.network), address),
    available: () => true,
    readWebhook: async () => null,
    incoming: async () => [],
    listIncoming: async () => ({ incoming: [], cursor: null }),
  };
  return {
    families: [
      {
        family: 'simulated',
        keys: { network: text },
        batches: true,
        parseContract: async (contract) => contract,
        open: async (settings, { network }) => openChain(settings, linkTo(network)),
      },
    ],
    providers: [{ type: 'simulated', keys: {}, open: async () => custodian }],
    signers: [
      {
        type: 'simulated',
        keys: { address: text },
        external: true,
        open: async ({ address }) => openSigner(run, address as string),
      },
    ],
    screeners: [
      { type: 'simulated', keys: {}, open: async () => run.screener.reachedFrom(process) },
    ],
  };
}

function openChain(settings: ChainSettings, link: Link): Chain {
  const { network } = link;
  const senderFor = (address: string, signs: boolean) =>
    new SelfManagedSender(link, address, signs) as AnySender;
  return {
    settings,
    network: network.name,
    chainId: null,
    memo: 'none',
    parseAddress: (address) => ({ address, memo: null, canonical: address }),
    parseDestination: (address, memo) => ({ address, memo, canonical: address }),
    reader: readerOf(link),
    selfManaged: {
      curve: 'secp256k1',
      parseKey: async () => new Uint8Array(),
      openSender: ({ publicKey }) => senderFor(Buffer.from(publicKey).toString(), true),
      openWatcher: (address) => senderFor(address, false),
      openCollector: () => ({
        makeAddresses: async (salts) =>
          salts.map((salt) => ({ address: `${settings.id}-made-${salt.slice(0, 6)}`, memo: null })),
        obstacle: () => link.call(() => null),
        quote: async () => 2n * network.baseFee,
      }),
    },
  };
}

/** Its public key is its address. The simulated chains check no signature. */
function openSigner(run: Run, address: string): Signer {
  if (run.strikes('disabled key')) throw new BackendError('key_disabled', 'The key is disabled');
  return {
    curve: 'secp256k1',
    publicKey: Buffer.from(address),
    sign: async () => new Uint8Array(),
  };
}
