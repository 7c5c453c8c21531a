import { API_KEYS } from '../support/api.ts';
import type { World } from './world.ts';

/** Where the retired wallets are swept to. */
export const COLD = {
  ethereum: '0x000000000000000000000000000000000000c01d',
  ton: 'UQDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwHL4',
};

/** The site's config, in the keys of format version 1. Every later release must take it as it is. */
export function settingsOf(world: World, database: string, urls = world.urls) {
  const { chains, wallets, fireblocks, bitgo } = world;
  const { ethereum, solana, ton, sui } = chains;
  const signing = (name: keyof World['wallets']) => ({
    signer: { type: 'key', key: wallets[name].key },
  });
  const common = (id: keyof World['chains']) => ({
    rpc: [urls[id]],
    pollInterval: '250ms',
    stuckAfter: '10m',
    maxNetworkFee: chains[id].config.maxNetworkFee,
    assets: chains[id].config.assets,
  });
  const { assets } = bitgo.withRefs(fireblocks.chainConfig(ethereum));
  const { apiKey, secretKey, workspaceId, jwksUrl } = fireblocks.config;
  const { accessToken, webhookSecret } = bitgo.config;
  const requestsPerMinute = 6000;

  return {
    listen: '127.0.0.1:0',
    namespace: 'upgrade',
    database,
    apiKeys: API_KEYS,
    providers: {
      fireblocks: {
        ...{ type: 'fireblocks', url: urls.fireblocks, jwksUrl },
        ...{ apiKey, secretKey, workspaceId, requestsPerMinute },
      },
      bitgo: {
        ...{ type: 'bitgo', environment: 'custom', url: urls.bitgo },
        ...{ accessToken, webhookSecret, requestsPerMinute },
      },
    },
    chains: {
      ethereum: {
        ...common('ethereum'),
        ...{ family: 'evm', chainId: ethereum.config.chainId, assets },
        backend: ['self', 'fireblocks', 'bitgo'],
        wallets: {
          hot: signing('ethereum:hot'),
          retired: { ...signing('ethereum:retired'), weight: 0, cold: COLD.ethereum },
          vault: { backend: 'fireblocks', ref: world.vault.ref, address: world.vault.address },
          custodial: {
            backend: 'bitgo',
            ref: world.custodial.ref,
            address: world.custodial.address,
          },
        },
      },
      solana: {
        ...common('solana'),
        ...{ family: 'solana', cluster: solana.config.cluster },
        wallets: {
          hot: signing('solana:hot'),
          reserve: { ...signing('solana:reserve'), weight: 0 },
        },
      },
      ton: {
        ...common('ton'),
        ...{ family: 'ton', network: ton.config.network, requestsPerSecond: 1000, validFor: '10m' },
        wallets: {
          hot: signing('ton:hot'),
          retired: { ...signing('ton:retired'), weight: 0, cold: COLD.ton },
        },
      },
      sui: {
        ...common('sui'),
        ...{ family: 'sui', network: sui.config.network, window: 4 },
        wallets: { hot: signing('sui:hot') },
      },
    },
    treasury: {
      solana: {
        source: 'reserve',
        dailyCap: { SOL: '5' },
        marks: { SOL: { low: '11', high: '14' } },
      },
    },
    deposits: {},
    policy: {
      screening: { hook: { type: 'http', url: world.screener.url } },
      approval: { above: { USDC: '100' }, quorum: 2 },
    },
  };
}
