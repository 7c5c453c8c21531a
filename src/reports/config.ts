import { z } from 'zod';
import type { ChainSettings } from '../core/chain.ts';
import type { ConfigReader } from '../core/config-reader.ts';
import { amount, text } from '../core/fields.ts';
import type { CoverRule } from './rules/solvency.ts';

/** So that a percentage is not taken for a ratio. */
const ratio = amount.refine(
  (value) => value <= 10n ** 19n,
  'must be a ratio of at most 10, where 1 is full cover',
);

export const solvencySection = z.strictObject({
  minimumCover: ratio
    .optional()
    .describe('Held over owed, for every asset. Less is a finding, and `1` is full cover'),
  assets: z
    .record(text, z.strictObject({ minimumCover: ratio.describe('For this asset') }))
    .default({}),
});

export function readSolvency(
  source: ConfigReader,
  { chains }: { chains: readonly { settings: ChainSettings }[] },
): CoverRule {
  const { minimumCover = null, assets = {} } =
    source.read(['solvency'], solvencySection.optional()) ?? {};
  for (const symbol of Object.keys(assets)) {
    if (chains.some(({ settings }) => settings.assets.has(symbol))) continue;
    source.fault(['solvency', 'assets', symbol], 'is not an asset of any chain');
  }
  const byAsset = Object.entries(assets).map(
    ([symbol, own]) => [symbol, own.minimumCover] as const,
  );
  return { minimum: minimumCover, byAsset: new Map(byAsset) };
}
