import type { Config, ProviderConfig } from '../../src/config/index.ts';
import type { Chain } from '../../src/core/chain.ts';

/** By `Chain.network`, which every endpoint must prove before it is used. */
export const TEST_NETWORKS = new Map([
  ['evm:11155111', 'Sepolia'],
  ['evm:560048', 'Hoodi'],
  ['evm:84532', 'Base Sepolia'],
  ['evm:11155420', 'OP Sepolia'],
  ['evm:421614', 'Arbitrum Sepolia'],
  ['evm:80002', 'Polygon Amoy'],
  ['evm:97', 'BNB Smart Chain testnet'],
  ['evm:43113', 'Avalanche Fuji'],
  ['evm:31337', 'anvil or Hardhat'],
  ['solana:EtWTRABZaYq6iMfeYKouRu166VU2xqa1', 'Solana devnet'],
  ['solana:4uhcVJyU9pJkvQyS88uRDiswHXSCkY3z', 'Solana testnet'],
  ['ton:-3', 'TON testnet'],
  ['sui:69WiPg3DAQiwdxfncX6wYQ2siKwAe6L9BZthQea3JNMD', 'Sui testnet'],
  ['xrp:testnet', 'XRP Ledger testnet'],
  ['stellar:testnet', 'Stellar testnet'],
  ['bitcoin:testnet', 'Bitcoin testnet'],
  ['bitcoin:testnet4', 'Bitcoin testnet4'],
  ['bitcoin:signet', 'Bitcoin signet'],
  ['bitcoin:regtest', 'Bitcoin regtest'],
]);

const SANDBOX_HOSTS = { fireblocks: 'sandbox-api.fireblocks.io', bitgo: 'app.bitgo-test.com' };
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/** Why this config might move real money. Whatever is not known to be for tests counts. No I/O. */
export async function risksOf(config: Config, chains: Iterable<Chain>): Promise<string[]> {
  const risks = [...chains]
    .filter(({ network }) => !TEST_NETWORKS.has(network))
    .map(
      ({ settings, network }) => `${settings.id} is ${network}, which is not a known test network`,
    );
  for (const provider of config.providers) {
    if (!isSandbox(provider)) risks.push(`${provider.name} is not its provider's sandbox`);
    else if (provider.plugin.type === 'bitgo') risks.push(...(await realCoins(config, provider)));
  }
  return risks;
}

function isSandbox({ plugin, options: { url, environment } }: ProviderConfig) {
  const sandbox = SANDBOX_HOSTS[plugin.type];
  if (!sandbox || environment === 'prod') return false;
  if (!url) return environment === 'test';
  return [sandbox, ...LOOPBACK].includes(new URL(url).hostname);
}

/** BitGo Express listens on loopback, and may stand in front of production. */
async function realCoins({ chains }: Config, { name }: ProviderConfig) {
  const { coins } = await import('@bitgo/statics');
  return chains
    .flatMap(({ settings }) =>
      [...settings.assets.values()].flatMap(({ refs }) => refs[name] ?? []),
    )
    .filter((coin) => coins.has(coin) && coins.get(coin).network.type !== 'testnet')
    .map((coin) => `${name}'s coin ${coin} is on a mainnet`);
}
