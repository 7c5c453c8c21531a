import { z } from 'zod';
import { fitsDecimals, toUnits } from '../core/amount.ts';
import type { AssetSettings, ChainSettings } from '../core/chain.ts';
import { type Path, readWithPluginKeys } from '../core/config-reader.ts';
import {
  amount,
  duration,
  endpoints,
  flag,
  integer,
  interval,
  name,
  oneOrMore,
  requestsPerSecond,
  text,
} from '../core/fields.ts';
import { readAssets } from './assets.ts';
import { readCollect } from './collect.ts';
import {
  type ChainConfig,
  type Plugins,
  type ProviderConfig,
  SELF,
  type WalletConfig,
} from './config.ts';
import type { ConfigSource } from './source.ts';
import { readWallet } from './wallets.ts';

/** Longer delays overflow a timer, which then fires at once. */
const period = interval.refine((ms) => ms <= 86_400_000, 'must be at most 24h');

const batch = z.strictObject({
  size: integer(2, 200).default(50).describe('The most payments in one transaction, from 2 to 200'),
  coin: flag.default(false).describe('Whether the coin is batched too, and not only tokens'),
  wait: duration
    .refine((ms) => ms <= 3_600_000, 'must be at most 1h')
    .prefault('0s')
    .describe('How long a payment may wait for others, up to `1h`'),
});

export const chainKeys = {
  rpc: endpoints
    .default([])
    .describe('A URL or an endpoint, or a list of them. Required with a signer'),
  requestsPerSecond: requestsPerSecond
    .nullable()
    .default(null)
    .describe('For each endpoint, in each process. By default, learnt from refusals'),
  backend: oneOrMore(text)
    .optional()
    .describe(
      'Who takes new withdrawals: `self`, a provider, or a list. By default `self`, or else the one provider',
    ),
  finality: z
    .string()
    .regex(/^(finalized|[1-9]\d{0,4})$/, 'must be "finalized" or a number of confirmations from 1')
    .transform((value) => (value === 'finalized' ? value : Number(value)))
    .default('finalized')
    .describe('Or the number of confirmations after which a payment or a deposit counts'),
  pollInterval: period.prefault('1s').describe('How often the chain is read'),
  window: integer(1, 10_000)
    .default(16)
    .describe('How many slots of a lane may be sent and not yet in a block'),
  stuckAfter: interval
    .prefault('60s')
    .describe('When a slot that is not in a block counts as stuck'),
  withdrawals: flag.default(true).describe('`false` refuses new withdrawals on this chain'),
  autoBoost: flag
    .default(true)
    .describe('Whether a stuck transaction is replaced with a higher fee'),
  reconcileInterval: period
    .prefault('60s')
    .describe('How often the wallets are compared with the books'),
  keepFeeOnFailure: flag
    .default(false)
    .describe('Whether a withdrawal that fails on chain still pays its fee'),
  batch: batch
    .transform(({ wait, ...rest }) => ({ ...rest, waitMs: wait }))
    .optional()
    .describe('Lets payments share a transaction, on EVM and Solana'),
  saveUpAfter: duration
    .prefault('10m')
    .describe('How long a withdrawal that no wallet can fund waits before one saves up for it'),
  scan: flag
    .default(true)
    .describe(
      'Whether Sluice reads the chain for deposits, and does not only take reports of them',
    ),
  gasWallets: oneOrMore(text)
    .default([])
    .describe(
      'Your own addresses that send gas to deposit addresses. What they send is no deposit',
    ),
  maxNetworkFee: amount
    .refine((value) => value > 0n, 'must be more than zero')
    .optional()
    .describe('The most that one transaction may cost, in the coin. Required with a signer'),
  explorer: text
    .regex(/^https?:\/\/[^\s/]+\/\S*\{txHash\}\S*$/, 'must be an http or https URL with {txHash}')
    .optional()
    .describe('A link to a transaction, such as `https://etherscan.io/tx/{txHash}`'),
};

export async function readChains(
  source: ConfigSource,
  plugins: Plugins,
  providers: readonly ProviderConfig[],
): Promise<ChainConfig[]> {
  const chains: ChainConfig[] = [];
  for (const id of source.names(['chains'], name)) {
    const chain = await readChain(source, id, plugins, providers);
    if (chain) chains.push(chain);
  }
  return chains;
}

async function readChain(
  source: ConfigSource,
  id: string,
  plugins: Plugins,
  providers: readonly ProviderConfig[],
): Promise<ChainConfig | undefined> {
  const path = ['chains', id];
  const plugin = source.choose([...path, 'family'], plugins.families, ({ family }) => family);
  if (!plugin) return undefined;
  const fields = readWithPluginKeys(source, path, chainKeys, plugin.keys, [
    'family',
    'assets',
    'wallets',
    'collect',
  ]);
  const money = await readAssets(source, [...path, 'assets'], plugin);
  const context = { family: plugin, plugins, providers };
  const wallets = source
    .names([...path, 'wallets'], name)
    .map((wallet) => readWallet(source, [...path, 'wallets', wallet], wallet, context));
  if (wallets.length === 0) return source.fault([...path, 'wallets'], 'needs at least one wallet');
  if (!fields || !money || !wallets.every((wallet) => wallet !== undefined)) return undefined;
  const collect = readCollect(source, [...path, 'collect'], { family: plugin, providers, wallets });
  if (!collect) return undefined;

  const { own, options } = fields;
  if (!own.withdrawals) for (const asset of money.assets.values()) asset.withdrawals = false;
  if (wallets.some(({ backend }) => backend === SELF)) {
    const required = 'is required where a wallet has a signer';
    if (own.rpc.length === 0) source.fault([...path, 'rpc'], required);
    if (own.maxNetworkFee === undefined) source.fault([...path, 'maxNetworkFee'], required);
  }
  if (own.batch && !plugin.batches) {
    source.fault([...path, 'batch'], `is not for the ${plugin.family} family`);
  }
  const settings: ChainSettings = {
    id,
    family: plugin.family,
    rpc: [...new Map(own.rpc.map((one) => [one.url, one])).values()].map((one) => ({
      ...one,
      requestsPerSecond: one.requestsPerSecond ?? own.requestsPerSecond,
    })),
    backend: backendsOf(source, [...path, 'backend'], own.backend, wallets),
    finality: own.finality,
    pollIntervalMs: own.pollInterval,
    window: own.window,
    stuckAfterMs: own.stuckAfter,
    autoBoost: own.autoBoost,
    reconcileIntervalMs: own.reconcileInterval,
    keepFeeOnFailure: own.keepFeeOnFailure,
    saveUpAfterMs: own.saveUpAfter,
    scan: own.scan,
    gasWallets: own.gasWallets,
    explorer: own.explorer ?? null,
    maxNetworkFee: ceilingOf(source, [...path, 'maxNetworkFee'], own.maxNetworkFee, money.coin),
    batch: own.batch ?? null,
    collect: collect.settings,
    ...money,
  };
  return { settings, plugin, options, wallets, readSeed: collect.readSeed };
}

function backendsOf(
  source: ConfigSource,
  path: Path,
  named: string[] | undefined,
  wallets: readonly WalletConfig[],
): string[] {
  const present = [...new Set(wallets.map(({ backend }) => backend))];
  if (named === undefined) {
    if (present.includes(SELF)) return [SELF];
    if (present.length > 1) source.fault(path, `is required, to choose from ${present.join(', ')}`);
    return present;
  }
  if (!named.every((backend) => present.includes(backend))) {
    source.fault(
      path,
      `must name only backends with a wallet on this chain: ${present.join(', ')}`,
    );
  }
  return [...new Set(named)];
}

function ceilingOf(
  source: ConfigSource,
  path: Path,
  ceiling: bigint | undefined,
  coin: AssetSettings,
): bigint | null {
  if (ceiling === undefined) return null;
  if (fitsDecimals(ceiling, coin.decimals)) return toUnits(ceiling, coin.decimals);
  source.fault(path, `has more than ${coin.symbol}'s ${coin.decimals} decimals`);
  return null;
}
