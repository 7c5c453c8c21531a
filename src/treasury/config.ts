import { z } from 'zod';
import { fitsDecimals } from '../core/amount.ts';
import type { ChainSettings } from '../core/chain.ts';
import type { ConfigReader, Path } from '../core/config-reader.ts';
import { amount, text } from '../core/fields.ts';
import type { Marks, Treasury } from './rules.ts';

const marks = z
  .strictObject({
    low: amount.describe('Under it, there is an event, and with `high` a top-up'),
    high: amount.describe('What a top-up fills the wallet to'),
    ceiling: amount.describe('Above it, the wallet is skimmed to its cold address'),
    keep: amount.describe('What a skim leaves. By default `high`, or else `ceiling`'),
  })
  .partial()
  .refine(
    ({ low, ceiling }) => low !== undefined || ceiling !== undefined,
    'needs a low or a ceiling',
  );

export const treasurySection = z.strictObject({
  source: text.optional().describe('The wallet that pays top-ups. It must have `weight: 0`'),
  dailyCap: z
    .record(text, amount)
    .default({})
    .describe('By asset, the most that top-ups move in any 24 hours. Required with `high`'),
  marks: z
    .record(text, marks)
    .default({})
    .describe('By asset, for every wallet that takes withdrawals'),
  wallets: z
    .record(text, z.record(text, marks))
    .default({})
    .describe('By wallet and asset: marks of its own, as in `marks`'),
});

type Written = z.output<typeof treasurySection>;

/** What the section is checked against. */
interface ChainConfig {
  settings: ChainSettings;
  wallets: readonly { name: string; backend: string; weight: number; cold?: string }[];
}

export function readTreasury(
  source: ConfigReader,
  { chains }: { chains: readonly ChainConfig[] },
): Treasury[] {
  return source.names(['treasury'], z.string()).flatMap((id) => {
    const path = ['treasury', id];
    const chain = chains.find(({ settings }) => settings.id === id);
    if (!chain) source.fault(path, 'is not a configured chain');
    const written = source.read(path, treasurySection);
    if (!chain || !written) return [];
    check(source, path, chain, written);
    const treasury = treasuryOf(chain, written);
    for (const { name, cold } of chain.wallets) {
      const skims = [...(treasury.marks.get(name)?.values() ?? [])].some(({ skim }) => skim);
      if (skims && cold === undefined)
        source.fault(path, `gives ${name} a ceiling, so that wallet needs a cold address`);
    }
    return [treasury];
  });
}

/** The chain's marks are for the wallets that take withdrawals. Any wallet can have its own. */
function treasuryOf({ settings, wallets }: ChainConfig, written: Written): Treasury {
  const byWallet = wallets.map(({ name, weight, backend }): [string, Map<string, Marks>] => {
    const takesWork = weight > 0 && settings.backend.includes(backend);
    const own = Object.entries({ ...(takesWork && written.marks), ...written.wallets[name] });
    const levels = own.map(
      ([symbol, { low = 0n, high = null, ceiling, keep }]): [string, Marks] => [
        symbol,
        {
          low,
          high: takesWork ? high : null,
          ...(ceiling && { skim: { ceiling, keep: keep ?? high ?? ceiling } }),
        },
      ],
    );
    return [name, new Map(levels)];
  });
  return {
    chain: settings.id,
    source: written.source ?? null,
    marks: new Map(byWallet),
    dailyCaps: new Map(Object.entries(written.dailyCap)),
  };
}

function check(source: ConfigReader, path: Path, chain: ChainConfig, written: Written): void {
  const { id, assets } = chain.settings;
  const fault = (at: Path, message: string): undefined => source.fault([...path, ...at], message);
  const walletNamed = (name: string, at: Path) =>
    chain.wallets.find((wallet) => wallet.name === name) ?? fault(at, `is not a wallet of ${id}`);

  const checkAmounts = (at: Path, symbol: string, amounts: bigint[]): void => {
    const decimals = assets.get(symbol)?.decimals;
    if (decimals === undefined) fault(at, `is not an asset of ${id}`);
    else if (!amounts.every((value) => fitsDecimals(value, decimals))) {
      fault(at, `has more than ${symbol}'s ${decimals} decimals`);
    }
  };
  const checkMarks = (base: Path, byAsset: Written['marks'], isSource: boolean): void => {
    for (const [symbol, marks] of Object.entries(byAsset)) {
      const { low = 0n, high, ceiling, keep } = marks;
      checkAmounts([...base, symbol], symbol, Object.values(marks));
      // Otherwise top-ups and skims would pass the same money back and forth.
      const least = high ?? low;
      if (ceiling !== undefined && ceiling <= least)
        fault([...base, symbol, 'ceiling'], 'must be more than low and high');
      if (keep !== undefined && (keep < least || keep > (ceiling ?? -1n))) {
        fault(
          [...base, symbol, 'keep'],
          'needs a ceiling, and must lie between low, or high, and that',
        );
      }
      if (high !== undefined && marks.low === undefined)
        fault([...base, symbol, 'high'], 'needs a low');
      if (high === undefined) continue;
      const at = [...base, symbol, 'high'];
      if (high <= low) fault(at, 'must be more than low');
      if (isSource) fault(at, 'cannot be set on the source, which gets no top-ups');
      if (!written.source) fault(at, 'needs a source: the wallet that pays top-ups');
      if (written.dailyCap[symbol] === undefined) fault(at, `needs a dailyCap for ${symbol}`);
    }
  };

  if (written.source && walletNamed(written.source, ['source'])?.weight) {
    fault(['source'], "must be a wallet with weight 0, so that it takes no user's withdrawal");
  }
  for (const [symbol, cap] of Object.entries(written.dailyCap)) {
    checkAmounts(['dailyCap', symbol], symbol, [cap]);
  }
  checkMarks(['marks'], written.marks, false);
  for (const [name, own] of Object.entries(written.wallets)) {
    walletNamed(name, ['wallets', name]);
    checkMarks(['wallets', name], own, name === written.source);
  }
}
