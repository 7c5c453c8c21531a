import { z } from 'zod';
import { fitsDecimals, LEDGER_DECIMALS } from '../core/amount.ts';
import type { AssetSettings } from '../core/chain.ts';
import { amount, integer, text } from '../core/fields.ts';
import type { FamilyPlugin } from '../core/plugin.ts';
import type { Path } from './errors.ts';
import { name } from './names.ts';
import type { Source } from './source.ts';

const keys = {
  decimals: integer(0, LEDGER_DECIMALS),
  contract: text.optional(),
  fee: amount.default(0n),
  minimum: amount.default(0n),
  refs: z.record(z.string(), text).default({}),
};

export async function readAssets(
  source: Source,
  path: Path,
  family: FamilyPlugin,
): Promise<{ assets: Map<string, AssetSettings>; coin: AssetSettings } | undefined> {
  if (source.written(path) === undefined) return source.fault(path, 'is required');
  const symbols = source.names(path, name);
  const assets = new Map<string, AssetSettings>();
  for (const symbol of symbols) {
    const asset = await readAsset(source, [...path, symbol], symbol, family);
    if (!asset) continue;
    const twin = [...assets.values()].find(({ contract }) => contract === asset.contract);
    if (twin) {
      const message = asset.contract
        ? `has the same contract as ${twin.symbol}`
        : `needs a contract: ${twin.symbol} has none either, and a chain has one native coin`;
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
  source: Source,
  path: Path,
  symbol: string,
  family: FamilyPlugin,
): Promise<AssetSettings | undefined> {
  const fields = source.fields(path, keys);
  if (!fields) return undefined;
  for (const key of ['fee', 'minimum'] as const) {
    if (!fitsDecimals(fields[key], fields.decimals)) {
      source.fault([...path, key], `has more than the asset's ${fields.decimals} decimals`);
    }
  }
  const contract = fields.contract ? await family.parseContract(fields.contract) : null;
  if (contract !== undefined) return { ...fields, symbol, contract };
  const message = `is not a valid ${family.family} contract; check its length and checksum`;
  return source.fault([...path, 'contract'], message);
}
