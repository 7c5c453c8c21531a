import { z } from 'zod';
import { fitsDecimals } from '../core/amount.ts';
import { amount, text } from '../core/fields.ts';
import type { Marks, Treasury } from '../core/treasury.ts';
import type { BaseConfig, ChainConfig } from './config.ts';
import type { Path } from './errors.ts';
import type { Source } from './source.ts';

const marks = z.strictObject({ low: amount, high: amount.optional() });

const section = z.strictObject({
  source: text.optional(),
  dailyCap: z.record(text, amount).default({}),
  marks: z.record(text, marks).default({}),
  wallets: z.record(text, z.record(text, marks)).default({}),
});

type Written = z.output<typeof section>;

export function readTreasury(source: Source, { chains }: BaseConfig): Treasury[] {
  return source.names(['treasury'], z.string()).flatMap((id) => {
    const path = ['treasury', id];
    const chain = chains.find(({ settings }) => settings.id === id);
    if (!chain) source.fault(path, 'is not a configured chain');
    const written = source.read(path, section);
    if (!chain || !written) return [];
    check(source, path, chain, written);
    return [treasuryOf(chain, written)];
  });
}

/** The chain's marks are for the wallets that take withdrawals. Any wallet can have its own. */
function treasuryOf({ settings, wallets }: ChainConfig, written: Written): Treasury {
  const byWallet = wallets.map(({ name, weight, backend }): [string, Map<string, Marks>] => {
    const takesWork = weight > 0 && settings.backend.includes(backend);
    const own = Object.entries({ ...(takesWork && written.marks), ...written.wallets[name] });
    const levels = own.map(([symbol, { low, high = null }]): [string, Marks] => [
      symbol,
      { low, high: takesWork ? high : null },
    ]);
    return [name, new Map(levels)];
  });
  return {
    chain: settings.id,
    source: written.source ?? null,
    marks: new Map(byWallet),
    dailyCaps: new Map(Object.entries(written.dailyCap)),
  };
}

function check(source: Source, path: Path, chain: ChainConfig, written: Written): void {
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
    for (const [symbol, { low, high }] of Object.entries(byAsset)) {
      checkAmounts([...base, symbol], symbol, [low, high ?? 0n]);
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
