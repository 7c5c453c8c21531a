import { admit, Purse } from './admission.ts';
import { fromUnits, smallest, sum } from './amount.ts';
import type { Chain, ParsedDestination } from './chain.ts';
import type { Signoff } from './event.ts';
import { withdrawalId } from './ids.ts';
import { HOUSE_USER } from './ledger.ts';
import type { Asset } from './payment.ts';
import type { Outcome } from './status.ts';
import type { Change } from './withdrawal.ts';

/** The daily cap looks back this far. */
export const CAP_WINDOW_MS = 86_400_000;

/** A sweep leaves this many quotes behind for each transfer, so that it can be boosted. */
const QUOTES_KEPT = 2n;

/** One chain's treasury. Amounts here are at the ledger's scale. */
export interface Treasury {
  chain: string;
  /** The name of the wallet that pays top-ups. Without one, the marks only raise events. */
  source: string | null;
  /** By wallet name, then by asset. */
  marks: ReadonlyMap<string, ReadonlyMap<string, Marks>>;
  /** By asset, for all the chain's wallets together. */
  dailyCaps: ReadonlyMap<string, bigint>;
}

export interface Marks {
  low: bigint;
  /** What a top-up fills the wallet to. Null where it gets none. */
  high: bigint | null;
}

/** Why a wallet that needs a top-up gets none. */
export type Obstacle = 'daily_cap' | 'source_empty' | 'source_paused';

/** A top-up that is open, or that ended within the cap's window. */
export interface EarlierTopUp {
  recipient: string;
  amount: bigint;
  outcome: Outcome;
  updatedAt: number;
  /** Where it landed. Null if that is not known. */
  height: number | null;
}

/** One asset of one wallet, as its lane last read it. */
export interface Level {
  address: string;
  balance: bigint;
  readAt: number;
  height: number | null;
}

export interface Supply {
  /** Of this asset, to any of the chain's wallets. */
  earlier: readonly EarlierTopUp[];
  /** What the source paid to those wallets with no record, as after a restore from backup. */
  forgotten: bigint;
  dailyCap: bigint;
  /** What the source can spend. Null while it is paused. */
  available: bigint | null;
}

/** It ends a tenth above the mark, so that a balance which hovers there raises one event. */
export function isLow(balance: bigint, { low, high }: Marks, wasLow: boolean): boolean {
  const safe = low + low / 10n;
  return balance < (wasLow ? smallest([safe, high ?? safe]) : low);
}

/** `waiting` is what it takes to pay the smallest withdrawal that no wallet can fund. */
export function needsTopUp(balance: bigint, { low, high }: Marks, waiting: bigint): boolean {
  return high !== null && (balance < low || (balance < waiting && waiting <= high));
}

/** Null means not now: an earlier top-up is open, may be missing from `level`, or has just failed. */
export function planTopUp(
  level: Level,
  high: bigint,
  { earlier, forgotten, dailyCap, available }: Supply,
  restMs: number,
  now: number,
): { amount: bigint } | { obstacle: Obstacle } | null {
  const isUnsettled = ({ outcome, height, updatedAt }: EarlierTopUp): boolean => {
    if (outcome === 'pending') return true;
    if (outcome === 'not_paid') return now - updatedAt < restMs;
    if (height !== null && level.height !== null) return level.height < height;
    return level.readAt - updatedAt < restMs;
  };
  if (level.balance >= high) return null;
  if (earlier.some((one) => one.recipient === level.address && isUnsettled(one))) return null;
  if (available === null) return { obstacle: 'source_paused' };

  const total = (outcome: Outcome): bigint =>
    sum(earlier.filter((one) => one.outcome === outcome).map(({ amount }) => amount));
  const open = total('pending');
  const allowed = dailyCap - forgotten - total('paid') - open;
  if (allowed <= 0n) return { obstacle: 'daily_cap' };
  if (available <= open) return open > 0n ? null : { obstacle: 'source_empty' };
  return { amount: smallest([high - level.balance, allowed, available - open]) };
}

/** Tokens first, then the coin less what all the transfers may cost. The maps are in base units. */
export function planSweep(
  assets: readonly Asset[],
  spendable: ReadonlyMap<string, bigint>,
  quotes: ReadonlyMap<string, bigint>,
): { asset: Asset; amount: bigint }[] {
  const unitsOf = ({ symbol }: Asset): bigint => spendable.get(symbol) ?? 0n;
  const tokens = assets.filter((asset) => asset.contract !== null && unitsOf(asset) > 0n);
  const swept = [...tokens, ...assets.filter(({ contract }) => contract === null)];
  const kept = QUOTES_KEPT * sum(swept.map(({ symbol }) => quotes.get(symbol) ?? 0n));
  return swept
    .map((asset) => {
      const units = unitsOf(asset) - (asset.contract === null ? kept : 0n);
      return { asset, amount: fromUnits(units, asset.decimals) };
    })
    .filter(({ amount }) => amount > 0n);
}

interface HouseTransfer {
  kind: 'top_up' | 'sweep';
  chain: Chain;
  source: { id: number; label: string };
  destination: ParsedDestination;
  /** The label of the lane that is filled or emptied. */
  lane: string;
  asset: Asset;
  amount: bigint;
}

/**
 * Holds a transfer of the house's own money, which only `source` may pay. Its id comes from the
 * time and not from a counter, which a restore from backup would set back to ids already spent.
 */
export function admitHouseTransfer(
  { kind, chain, source, destination, lane, asset, amount }: HouseTransfer,
  namespace: string,
  signoff: Signoff,
  now: number,
): Change {
  const { symbol, decimals, contract } = asset;
  const { canonical, address, memo } = destination;
  const requestId = `${lane}:${symbol}:${now}`;
  const terms = {
    id: withdrawalId(namespace, kind, requestId),
    kind,
    requestId,
    userId: HOUSE_USER,
    chain: chain.settings.id,
    network: chain.network,
    asset: { symbol, decimals, contract },
    amount,
    fee: 0n,
    destination: { address, memo },
    recipient: canonical,
    fundedBy: 'house:treasury' as const,
    sourceLaneId: source.id,
    metadata: { from: source.label, to: kind === 'sweep' ? 'cold' : lane },
    createdBy: signoff.actor,
    createdAt: now,
  };
  return { ...admit(terms, null, new Purse([])), signoff };
}
