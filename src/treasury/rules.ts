import { fromUnits, smallest, sum } from '../core/amount.ts';
import type { Chain, ParsedDestination } from '../core/chain.ts';
import { HOUSE_USER, withdrawalId } from '../core/ids.ts';
import type { Asset } from '../core/payment.ts';
import type { Outcome } from '../core/status.ts';
import { hasElapsed } from '../core/time.ts';
import type { Signoff } from '../events/rules/event.ts';
import { AvailableBalances } from '../ledger/rules/available-balances.ts';
import { admit } from '../payments/rules/admission.ts';
import type { Change } from '../payments/rules/withdrawal.ts';

export const TREASURY_ACTOR = 'sluice:treasury';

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
  /** Above `ceiling`, all but `keep` goes to cold. */
  skim?: { ceiling: bigint; keep: bigint };
}

/** Why a wallet that needs a top-up gets none. */
export type TopUpObstacle = 'daily_cap' | 'source_empty' | 'source_paused';

/** A top-up or a skim that is open, or that ended within the cap's window. */
export interface EarlierTransfer {
  sourceLaneId: number | null;
  recipient: string;
  amount: bigint;
  outcome: Outcome;
  updatedAt: number;
  /** Where it landed. Null if that is not known. */
  height: number | null;
}

/** One asset of one wallet, as its lane last read it. */
export interface WalletBalance {
  address: string;
  balance: bigint;
  readAt: number;
  height: number | null;
}

export interface TopUpSupply {
  /** Of this asset, to any of the chain's wallets. */
  earlier: readonly EarlierTransfer[];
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

function isUnsettled(
  { outcome, height, updatedAt }: EarlierTransfer,
  wallet: WalletBalance,
  retryAfterMs: number,
  now: number,
): boolean {
  if (outcome === 'pending') return true;
  if (outcome === 'not_paid') return now - updatedAt < retryAfterMs;
  if (height !== null && wallet.height !== null) {
    // Money may arrive some blocks after it left, so a reading from just before the proof is stale too.
    const { readAt } = wallet;
    const precedesProof = readAt <= updatedAt && !hasElapsed(retryAfterMs, readAt, updatedAt);
    return wallet.height < height || precedesProof;
  }
  return wallet.readAt - updatedAt < retryAfterMs;
}

/** Null means not now: an earlier top-up is open, may be missing from `wallet`, or has just failed. */
export function planTopUp(
  wallet: WalletBalance,
  high: bigint,
  { earlier, forgotten, dailyCap, available }: TopUpSupply,
  retryAfterMs: number,
  now: number,
): { amount: bigint } | { obstacle: TopUpObstacle } | null {
  if (wallet.balance >= high) return null;
  if (
    earlier.some(
      (one) => one.recipient === wallet.address && isUnsettled(one, wallet, retryAfterMs, now),
    )
  )
    return null;
  if (available === null) return { obstacle: 'source_paused' };

  const total = (outcome: Outcome): bigint =>
    sum(earlier.filter((one) => one.outcome === outcome).map(({ amount }) => amount));
  const open = total('pending');
  const allowed = dailyCap - forgotten - total('paid') - open;
  if (allowed <= 0n) return { obstacle: 'daily_cap' };
  if (available <= open) return open > 0n ? null : { obstacle: 'source_empty' };
  return { amount: smallest([high - wallet.balance, allowed, available - open]) };
}

/** The most of an asset that can leave a wallet in one transfer. The maps are in base units. */
export function movable(
  asset: Asset,
  spendable: ReadonlyMap<string, bigint>,
  quotes: ReadonlyMap<string, bigint>,
): bigint {
  return planSweep([asset], spendable, quotes)[0]?.amount ?? 0n;
}

/** `wallet.balance` is what can leave it, and `earlier` are its own skims. Null means none now. */
export function planSkim(
  wallet: WalletBalance,
  { ceiling, keep }: NonNullable<Marks['skim']>,
  earlier: readonly EarlierTransfer[],
  retryAfterMs: number,
  now: number,
): bigint | null {
  if (wallet.balance <= ceiling) return null;
  return earlier.some((one) => isUnsettled(one, wallet, retryAfterMs, now))
    ? null
    : wallet.balance - keep;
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

/** Stands for a wallet's cold address where a lane could be named. */
export const COLD = 'cold';

/** One for each `requestId` of an operator's, wherever the transfer goes. */
export function transferId(namespace: string, requestId: string): string {
  return withdrawalId(namespace, 'rebalance', requestId);
}

interface HouseTransfer {
  kind: 'top_up' | 'rebalance' | 'sweep' | 'skim';
  /** An operator's. */
  requestId?: string;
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
  { kind, requestId: given, chain, source, destination, lane, asset, amount }: HouseTransfer,
  namespace: string,
  signoff: Signoff,
  now: number,
): Change {
  const { symbol, decimals, contract } = asset;
  const { canonical, address, memo } = destination;
  const requestId = given ?? `${lane}:${symbol}:${now}`;
  const terms = {
    id: given ? transferId(namespace, given) : withdrawalId(namespace, kind, requestId),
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
    metadata: { from: source.label, to: kind === 'sweep' || kind === 'skim' ? COLD : lane },
    createdBy: signoff.actor,
    createdAt: now,
  };
  return { ...admit(terms, null, new AvailableBalances([])), signoff };
}
