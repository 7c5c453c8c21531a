import { z } from 'zod';
import { fitsDecimals, toUnits } from '../core/amount.ts';
import type { AssetSettings, ChainSettings } from '../core/chain.ts';
import { amount, duration, flag, integer, interval, oneOrMore, text, url } from '../core/fields.ts';
import { readAssets } from './assets.ts';
import type { ChainConfig, Plugins, ProviderConfig, WalletConfig } from './config.ts';
import type { Path } from './errors.ts';
import { name, SELF } from './names.ts';
import type { Source } from './source.ts';
import { readBoth, readWallet } from './wallets.ts';

/** Longer delays overflow a timer, which then fires at once. */
const period = interval.refine((ms) => ms <= 86_400_000, 'must be at most 24h');

const keys = {
  rpc: oneOrMore(url).default([]),
  backend: oneOrMore(text).optional(),
  finality: z
    .string()
    .regex(/^(finalized|[1-9]\d{0,4})$/, 'must be "finalized" or a number of confirmations from 1')
    .transform((value) => (value === 'finalized' ? value : Number(value)))
    .default('finalized'),
  pollInterval: period.default(1000),
  window: integer(1, 10_000).default(16),
  stuckAfter: interval.default(60_000),
  autoBoost: flag.default(true),
  reconcileInterval: period.default(60_000),
  keepFeeOnFailure: flag.default(false),
  saveUpAfter: duration.default(600_000),
  maxNetworkFee: amount.refine((value) => value > 0n, 'must be more than zero').optional(),
  explorer: text
    .regex(/^https?:\/\/[^\s/]+\/\S*\{txHash\}\S*$/, 'must be an http or https URL with {txHash}')
    .optional(),
};

export async function readChains(
  source: Source,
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
  source: Source,
  id: string,
  plugins: Plugins,
  providers: readonly ProviderConfig[],
): Promise<ChainConfig | undefined> {
  const path = ['chains', id];
  const plugin = source.choose([...path, 'family'], plugins.families, ({ family }) => family);
  if (!plugin) return undefined;
  const fields = readBoth(source, path, keys, plugin.keys, ['family', 'assets', 'wallets']);
  const money = await readAssets(source, [...path, 'assets'], plugin);
  const context = { family: plugin, plugins, providers };
  const wallets = source
    .names([...path, 'wallets'], name)
    .map((wallet) => readWallet(source, [...path, 'wallets', wallet], wallet, context));
  if (wallets.length === 0) return source.fault([...path, 'wallets'], 'needs at least one wallet');
  if (!fields || !money || !wallets.every((wallet) => wallet !== undefined)) return undefined;

  const { own, options } = fields;
  if (wallets.some(({ backend }) => backend === SELF)) {
    const required = 'is required where a wallet has a signer';
    if (own.rpc.length === 0) source.fault([...path, 'rpc'], required);
    if (own.maxNetworkFee === undefined) source.fault([...path, 'maxNetworkFee'], required);
  }
  const settings: ChainSettings = {
    id,
    family: plugin.family,
    rpc: [...new Set(own.rpc)],
    backend: backendsOf(source, [...path, 'backend'], own.backend, wallets),
    finality: own.finality,
    pollIntervalMs: own.pollInterval,
    window: own.window,
    stuckAfterMs: own.stuckAfter,
    autoBoost: own.autoBoost,
    reconcileIntervalMs: own.reconcileInterval,
    keepFeeOnFailure: own.keepFeeOnFailure,
    saveUpAfterMs: own.saveUpAfter,
    explorer: own.explorer ?? null,
    maxNetworkFee: ceilingOf(source, [...path, 'maxNetworkFee'], own.maxNetworkFee, money.coin),
    ...money,
  };
  return { settings, plugin, options, wallets };
}

function backendsOf(
  source: Source,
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
  source: Source,
  path: Path,
  ceiling: bigint | undefined,
  coin: AssetSettings,
): bigint | null {
  if (ceiling === undefined) return null;
  if (fitsDecimals(ceiling, coin.decimals)) return toUnits(ceiling, coin.decimals);
  source.fault(path, `has more than ${coin.symbol}'s ${coin.decimals} decimals`);
  return null;
}
