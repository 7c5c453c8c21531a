import { z } from 'zod';
import { parseAmount, parseUnits } from '../../src/core/amount.ts';
import type { AssetSettings, Chain, ChainSettings } from '../../src/core/chain.ts';
import { invariant } from '../../src/core/errors.ts';
import { duration, endpoints, oneOrMore, requestsPerSecond } from '../../src/core/fields.ts';
import type { FamilyPlugin } from '../../src/core/plugin.ts';
import type { Logger, Runtime } from '../../src/core/runtime.ts';
import type { AnySender } from '../../src/core/sender.ts';
import type { Signer } from '../../src/core/signer.ts';
import { localSigner } from '../../src/signers/local.ts';

type Section = Readonly<Record<string, unknown>>;

const asset = z.object({
  decimals: z.coerce.number(),
  contract: z.string().optional(),
  fee: z.string().default('0'),
  minimum: z.string().default('0'),
  refs: z.record(z.string(), z.string()).default({}),
});

const common = z.object({
  rpc: endpoints.default([]),
  requestsPerSecond: requestsPerSecond.nullable().default(null),
  backend: oneOrMore(z.string()).default(['self']),
  finality: z.union([z.literal('finalized'), z.coerce.number()]).default('finalized'),
  pollInterval: duration.default(50),
  window: z.coerce.number().default(16),
  stuckAfter: duration.default(60_000),
  reconcileInterval: duration.default(60_000),
  maxNetworkFee: z.string().optional(),
  batch: z
    .object({ size: z.coerce.number().default(50), coin: z.coerce.boolean().default(false) })
    .optional(),
  assets: z.record(z.string(), asset),
});

/** The real clock, and a log that keeps its lines so that a test can search them for secrets. */
export function testRuntime(): Runtime & { lines: string[] } {
  const lines: string[] = [];
  const write = (fields: object, message: string) => void lines.push(show([message, fields]));
  const log: Logger = { debug: write, info: write, warn: write, error: write, child: () => log };
  return { clock: { now: Date.now }, random: Math.random, log, lines };
}

/** Everything in a value as text, the insides of errors and maps included. */
export function show(value: unknown): string {
  return JSON.stringify(value, (_, item) => {
    if (typeof item === 'bigint') return item.toString();
    if (item instanceof Map) return [...item];
    if (item instanceof Error) return { ...item, message: item.message, cause: item.cause };
    return item;
  });
}

/** Opens a chain's section of a config, such as `LocalChain.config`, without the config loader. */
export async function openChain(
  plugin: FamilyPlugin,
  config: Section,
  runtime: Runtime = testRuntime(),
  id = plugin.family,
): Promise<Chain> {
  const section = common.parse(config);
  const assets = new Map<string, AssetSettings>();
  for (const [symbol, given] of Object.entries(section.assets)) {
    const contract = given.contract ? await plugin.parseContract(given.contract) : null;
    const [fee, minimum] = [parseAmount(given.fee), parseAmount(given.minimum)];
    invariant(contract !== undefined, `the contract of ${symbol} is well formed`);
    invariant(fee !== undefined && minimum !== undefined, `the amounts of ${symbol} are decimals`);
    assets.set(symbol, {
      ...given,
      symbol,
      contract,
      fee,
      minimum,
      minimumDeposit: 0n,
      collectAbove: 0n,
    });
  }
  const coin = [...assets.values()].find(({ contract }) => contract === null);
  invariant(coin, 'a chain has a native coin');

  const collect = config.collect as { wallet?: string } | undefined;
  const wallet = collect?.wallet ?? 'hot';
  const settings: ChainSettings = {
    id,
    family: plugin.family,
    rpc: section.rpc.map((one) => ({ ...one, requestsPerSecond: section.requestsPerSecond })),
    backend: section.backend,
    finality: section.finality,
    pollIntervalMs: section.pollInterval,
    window: section.window,
    stuckAfterMs: section.stuckAfter,
    autoBoost: true,
    reconcileIntervalMs: section.reconcileInterval,
    keepFeeOnFailure: false,
    batch: section.batch ? { ...section.batch, waitMs: 0 } : null,
    maxNetworkFee: parseUnits(section.maxNetworkFee ?? '', coin.decimals) ?? null,
    scan: true,
    gasWallets: [],
    collect: collect ? { wallet, options: z.object(plugin.collectKeys).parse(collect) } : null,
    assets,
    coin,
  };
  return plugin.open(settings, z.object(plugin.keys).parse(config), runtime);
}

export async function signerFor(chain: Chain, key: string): Promise<Signer> {
  invariant(chain.selfManaged, 'the chain can be self-managed');
  return localSigner(chain.selfManaged.curve, await chain.selfManaged.parseKey(key));
}

/** `wallet` holds the family's own wallet keys, as text. */
export function openSender(
  plugin: FamilyPlugin,
  chain: Chain,
  signer: Signer,
  wallet: Section = {},
): AnySender {
  invariant(chain.selfManaged, 'the chain can be self-managed');
  return chain.selfManaged.openSender(signer, z.object(plugin.walletKeys ?? {}).parse(wallet));
}
