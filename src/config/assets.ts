import { z } from 'zod';
import { fitsDecimals, LEDGER_DECIMALS } from '../core/amount.ts';
import type { AssetSettings } from '../core/chain.ts';
import type { Path } from '../core/config-reader.ts';
import { amount, flag, integer, name, text } from '../core/fields.ts';
import type { FamilyPlugin } from '../core/plugin.ts';
import type { ConfigSource } from './source.ts';

export const assetKeys = {
  decimals: integer(0, LEDGER_DECIMALS).describe('From 0 to 18'),
  contract: text.optional().describe("The token's contract. Exactly one asset has none: the coin"),
  fee: amount.default(0n).describe('What the user pays for each withdrawal, on top of the amount'),
  minimum: amount.default(0n).describe('The smallest withdrawal'),
  withdrawals: flag
    .optional()
    .describe('`false` refuses new withdrawals of this asset on this chain'),
  minimumDeposit: amount
    .default(0n)
    .describe('Smaller deposits are recorded, and credited once they add up to it'),
  collectAbove: amount
    .default(0n)
    .describe('A deposit address is collected once it has more clean money than this'),
  refs: z
    .record(z.string(), text)
    .default({})
    .describe('What each provider calls the asset, such as `{ fireblocks: USDC }`'),
};

export async function readAssets(
  source: ConfigSource,
  path: Path,
  family: FamilyPlugin,
): Promise<{ assets: Map<string, AssetSettings>; coin: AssetSettings } | undefined> {
  if (source.written(path) === undefined) return source.fault(path, 'is required');
  const symbols = source.names(path, name);
  const assets = new Map<string, AssetSettings>();
  for (const symbol of symbols) {
    const asset = await readAsset(source, [...path, symbol], symbol, family);
    if (!asset) continue;
    const duplicate = [...assets.values()].find(({ contract }) => contract === asset.contract);
    if (duplicate) {
      const message = asset.contract
        ? `has the same contract as ${duplicate.symbol}`
        : `needs a contract: ${duplicate.symbol} has none either, and a chain has one native coin`;
      source.fault([...path, symbol], message);
    }
    assets.set(symbol, asset);
  }
  if (assets.size < symbols.length) return undefined;
  const coin = [...assets.values()].find(({ contract }) => contract === null);
  if (coin) return { assets, coin };
  return source.fault(path, 'must include the native coin, which is the asset with no contract');
}

async function readAsset(
  source: ConfigSource,
  path: Path,
  symbol: string,
  family: FamilyPlugin,
): Promise<AssetSettings | undefined> {
  const fields = source.fields(path, assetKeys);
  if (!fields) return undefined;
  for (const key of ['fee', 'minimum', 'minimumDeposit'] as const) {
    if (!fitsDecimals(fields[key], fields.decimals)) {
      source.fault([...path, key], `has more than the asset's ${fields.decimals} decimals`);
    }
  }
  const contract = fields.contract ? await family.parseContract(fields.contract) : null;
  if (contract !== undefined) return { ...fields, symbol, contract };
  const message = `is not a valid ${family.family} contract; check its length and checksum`;
  return source.fault([...path, 'contract'], message);
}
