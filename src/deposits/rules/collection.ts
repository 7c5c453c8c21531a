import { largest, smallest, sum } from '../../core/amount.ts';
import type { AssetSettings, Chain } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import { HOUSE_USER, withdrawalId } from '../../core/ids.ts';
import type { Asset, Source } from '../../core/payment.ts';
import type { Outcome } from '../../core/status.ts';
import type { Signoff } from '../../events/rules/event.ts';
import { AvailableBalances } from '../../ledger/rules/available-balances.ts';
import { admit } from '../../payments/rules/admission.ts';
import type { Change } from '../../payments/rules/withdrawal.ts';
import { COIN, type Holding } from './holding.ts';

/** Coin is worth collecting when it is this many times its fee. */
const FEES_PER_COIN = 20n;
const MAX_RETRY_MS = 86_400_000;

const COIN_IN_THE_WAY: Reason = {
  code: 'coin_in_the_way',
  message: 'The address holds coin that is not credited, which collecting would take too',
};

const BELOW_MINIMUM_BALANCE: Reason = {
  code: 'below_minimum_balance',
  message: 'The address must keep more coin than collecting would leave there',
};

export const SCAN_NEEDED: Reason = {
  code: 'scan_needed',
  message: 'The wallet made an unexplained transaction, and only a scan can tell if it collected',
};

export const OTHER_BACKEND: Reason = {
  code: 'other_backend',
  message: 'The address was made for a backend that no longer collects',
};

/**
 * Clean money is collected when it is above this, and never when this is null. Sluice knows no
 * prices, so a token is held against its own withdrawal fee, and against `maxFee` if there is one.
 */
export function thresholdOf(
  { contract, collectAbove, fee }: AssetSettings,
  { quote, maxFee, walletsLow }: { quote: bigint; maxFee: bigint | null; walletsLow: boolean },
): bigint | null {
  const configured = walletsLow ? 0n : collectAbove;
  if (contract === null) return largest([configured, FEES_PER_COIN * quote]);
  if (maxFee === null) return largest([configured, fee]);
  if (quote > maxFee && (maxFee === 0n || collectAbove === 0n)) return null;
  return largest([configured, fee, maxFee > 0n ? (collectAbove * quote) / maxFee : 0n]);
}

/** A deposit that is at its address, and is not its user's. */
export interface NotCredited {
  id: string;
  amount: bigint;
}

/** Whatever has left an address is counted against its clean money first (G14). */
export function cleanPartOf({ amount, waived }: Holding, others: readonly NotCredited[]): bigint {
  const ordered = new Set(waived);
  const staying = others.filter(({ id }) => !ordered.has(id)).map((deposit) => deposit.amount);
  return largest([amount - sum(staying)]);
}

export interface EndedCollection {
  outcome: Outcome;
  /** What it took from its address, apart from any fee that the address paid. */
  amount: bigint;
  height: number | null;
  reason: Reason | null;
}

/** After a failure it waits twice as long as the last time. */
export function afterCollection(
  from: Holding,
  { outcome, amount, height, reason }: EndedCollection,
  { pollMs, now }: { pollMs: number; now: number },
): Holding {
  const ended = { ...from, collectionId: null, clean: null };
  if (outcome === 'paid') {
    const left = { amount: from.amount - amount, surplus: 0n, collectedHeight: height };
    return { ...ended, ...left, failures: 0, activeAt: now };
  }
  const failures = from.failures + 1;
  const retryAt = now + Math.min(2 ** (failures + 1) * pollMs, MAX_RETRY_MS);
  return { ...ended, failures, obstacle: reason, retryAt };
}

/** What a chain allows. */
export interface CollectionRules {
  coinFirst: boolean;
  /** Only where an address pays its own fees: the books have those of every block below this. */
  feesBookedBelow?: number;
  /** At the ledger's scale. */
  minimumBalance: bigint;
}

export type Plan = { holding: Holding } & ({ amount: bigint } | { obstacle: Reason });

/** What to collect from one address, given all its holdings and those of them that are due. */
export function planAddress(
  holdings: readonly Holding[],
  due: readonly Holding[],
  { coinFirst, feesBookedBelow, minimumBalance }: CollectionRules,
): Plan[] {
  if (feesBookedBelow !== undefined)
    return planAtOwnCost(holdings, due, { feesBookedBelow, minimumBalance });
  const coin = holdings.find(({ contract }) => contract === COIN);
  const plans = due.map((holding): Plan => {
    const amount = holding === coin ? coinToTake(holding, minimumBalance) : (holding.clean ?? 0n);
    return amount > 0n ? { holding, amount } : { holding, obstacle: BELOW_MINIMUM_BALANCE };
  });
  if (!coinFirst || !coin || coin.collectionId !== null || due.length === 0) return plans;
  if (coin.amount + coin.surplus > (coin.clean ?? 0n)) {
    return due.map((holding) => ({ holding, obstacle: COIN_IN_THE_WAY }));
  }
  const tokens = plans.filter(({ holding }) => holding !== coin);
  return coin.amount > 0n ? [{ holding: coin, amount: coin.amount }, ...tokens] : tokens;
}

/** Fees come out of the address's coin. So all of that must be clean, and it goes last and alone. */
function planAtOwnCost(
  holdings: readonly Holding[],
  due: readonly Holding[],
  { feesBookedBelow, minimumBalance }: { feesBookedBelow: number; minimumBalance: bigint },
): Plan[] {
  const coin = holdings.find(({ contract }) => contract === COIN);
  if (coin?.collectionId) return [];
  if (coin && coin.amount > (coin.clean ?? 0n)) {
    return due.map((holding) => ({ holding, obstacle: COIN_IN_THE_WAY }));
  }
  const tokens = due.filter((holding) => holding !== coin);
  // Until then the books show more coin than there is.
  const owesFee = ({ collectionId, collectedHeight }: Holding): boolean =>
    collectionId !== null || (collectedHeight ?? -1) >= feesBookedBelow;
  if (tokens.length > 0 || holdings.some(owesFee)) {
    return tokens.map((holding) => ({ holding, amount: holding.clean ?? 0n }));
  }
  return due.map((holding) => {
    const amount = holding.amount - minimumBalance;
    return amount > 0n ? { holding, amount } : { holding, obstacle: BELOW_MINIMUM_BALANCE };
  });
}

function coinToTake({ amount, surplus, clean }: Holding, minimumBalance: bigint): bigint {
  const all = amount + surplus;
  return clean === all ? all : smallest([clean ?? 0n, all - minimumBalance]);
}

export function putOff(holding: Holding, obstacle: Reason, now: number): Holding {
  return { ...holding, obstacle, retryAt: now + MAX_RETRY_MS };
}

export interface Collection {
  chain: Chain;
  lane: { id: number; label: string; address: string };
  source: Source;
  asset: Asset;
  amount: bigint;
}

/** Its id comes from the time and not from a counter, which a restore from backup would set back. */
export function admitCollection(
  { chain, lane, source, asset, amount }: Collection,
  namespace: string,
  signoff: Signoff,
  now: number,
): Change {
  const { symbol, decimals, contract } = asset;
  const requestId = `${chain.settings.id}:${source.address}:${symbol}:${now}`;
  const terms = {
    id: withdrawalId(namespace, 'collection', requestId),
    kind: 'collection' as const,
    requestId,
    userId: HOUSE_USER,
    chain: chain.settings.id,
    network: chain.network,
    asset: { symbol, decimals, contract },
    amount,
    fee: 0n,
    destination: { address: lane.address, memo: null },
    recipient: lane.address,
    fundedBy: 'house:treasury' as const,
    sourceLaneId: lane.id,
    source,
    metadata: { from: source.address, to: lane.label },
    createdBy: signoff.actor,
    createdAt: now,
  };
  return { ...admit(terms, null, new AvailableBalances([])), signoff };
}
