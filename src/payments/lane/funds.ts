import { formatUnits } from '../../core/amount.ts';
import type { ChainSettings } from '../../core/chain.ts';
import type { Asset } from '../../core/payment.ts';
import type { AnySender, AssetFaults } from '../../core/sender.ts';
import type { LaneState } from '../rules/lane.ts';
import { exposureOf, type Slot } from '../rules/slot.ts';

interface Reading {
  sender: AnySender;
  settings: ChainSettings;
  /** The lane's live slots. */
  slots: readonly Slot[];
  now: number;
}

/** What a wallet can still promise: its balance when last read, less what has been promised. */
export class Funds {
  /** In base units, by asset. */
  spendable = new Map<string, bigint>();
  /** As read, with nothing taken off for what is in flight. */
  balances: ReadonlyMap<string, bigint> = new Map();
  quotes = new Map<string, bigint>();
  faults: AssetFaults = new Map();
  /** Undefined until the first read. */
  readAt: number | undefined;
  /** Of that read. Null where a balance has none. */
  height: number | null = null;
  /** It has paid since, so the true figures are a little better than these. */
  hasUnsettledSpending = false;
  /** A balance from before a payment that has already left its slot would count that money twice. */
  #floor = 0;

  /** Reads the wallet. Returns the figures to store, or null if the answer was out of date. */
  async refresh({ sender, settings, slots, now }: Reading): Promise<LaneState['funds'] | null> {
    const reading = sender.balances('spendable');
    const quoteOf = async (asset: Asset): Promise<[string, bigint]> => [
      asset.symbol,
      await sender.quote(asset).catch(async (error: unknown) => {
        if ((await reading).faults?.has(asset.symbol)) return 0n;
        throw error;
      }),
    ];
    const [{ units, height, faults = new Map() }, quotes] = await Promise.all([
      reading,
      Promise.all([...settings.assets.values()].map(quoteOf)),
    ]);
    if (height !== null && height < this.#floor) return null;

    const counted = (slot: Slot): boolean =>
      slot.height !== null && height !== null && slot.height <= height;
    const promised = slots.filter((slot) => !counted(slot));
    this.balances = units;
    this.spendable = new Map(units);
    this.reserve(promised, settings.coin.symbol);
    this.quotes = new Map(quotes);
    this.faults = faults;
    this.readAt = now;
    this.height = height;
    this.hasUnsettledSpending = promised.length > 0;
    const assets = [...settings.assets.values()].filter(({ symbol }) => !faults.has(symbol));
    const figures = assets.map(({ symbol, decimals }) => {
      const left = this.spendable.get(symbol) ?? 0n;
      const balance = formatUnits(units.get(symbol) ?? 0n, decimals);
      return [symbol, { balance, spendable: formatUnits(left > 0n ? left : 0n, decimals) }];
    });
    return Object.fromEntries(figures);
  }

  reserve(slots: readonly Slot[], coin: string): void {
    for (const [symbol, units] of exposureOf(slots, coin)) this.spend(symbol, units);
  }

  spend(symbol: string, units: bigint): void {
    this.spendable.set(symbol, (this.spendable.get(symbol) ?? 0n) - units);
    this.hasUnsettledSpending = true;
  }

  noteEnded(slots: readonly Slot[]): void {
    for (const { height } of slots) this.#floor = Math.max(this.#floor, height ?? 0);
  }
}
