import { formatAmount, fromUnits, sum } from '../../core/amount.ts';
import type { Finding } from '../../payments/rules/reconciliation.ts';
import type { Total } from './total.ts';

const ONE = fromUnits(1n, 0);
const FOUR_PLACES = fromUnits(1n, 4);

/** The accounts that are money in the house's hands. */
const RESERVES = ['wallet', 'in_transit', 'uncollected', 'cold'];

/** Ratios are at the ledger's scale. */
export interface CoverRule {
  minimum: bigint | null;
  byAsset: ReadonlyMap<string, bigint>;
}

export interface Solvency {
  asset: string;
  owed: Record<'available' | 'held' | 'quarantined' | 'total', bigint>;
  reserves: Total[];
  reservesTotal: bigint;
  /** Reserves over what is owed, rounded down to four places. Null if nothing is owed. */
  cover: bigint | null;
}

/** From the totals of accounts. A refund is owed until it is paid, and the house's own holds never are. */
export function solvencyOf(totals: readonly Total[]): Solvency[] {
  const assets = [...new Set(totals.map(({ asset }) => asset))].sort();
  return assets
    .map((asset) => {
      const own = totals.filter((total) => total.asset === asset);
      const credited = (account: string, whose = ''): bigint =>
        -sum(
          own
            .filter(({ name, holder }) => name === account && holder === whose)
            .map(({ amount }) => amount),
        );
      const parts = {
        available: credited('available', 'users'),
        held: credited('held', 'users'),
        quarantined: credited('quarantine') + credited('refunding') + credited('held', 'refunds'),
      };
      const total = sum(Object.values(parts));
      const reserves = own.filter(({ name }) => RESERVES.includes(name));
      const reservesTotal = sum(reserves.map(({ amount }) => amount));
      const cover = total > 0n ? ((reservesTotal * ONE) / total / FOUR_PLACES) * FOUR_PLACES : null;
      return { asset, owed: { ...parts, total }, reserves, reservesTotal, cover };
    })
    .filter(({ owed, reserves }) => owed.total !== 0n || reserves.length > 0);
}

export function minimumCover({ minimum, byAsset }: CoverRule, asset: string): bigint | null {
  return byAsset.get(asset) ?? minimum;
}

/** Exact, since the cover that is shown is rounded. */
export function isCoverLow({ asset, owed, reservesTotal }: Solvency, rule: CoverRule): boolean {
  const minimum = minimumCover(rule, asset);
  return minimum !== null && owed.total > 0n && reservesTotal * ONE < owed.total * minimum;
}

export function lowCoverFinding(
  { asset, owed, reservesTotal, cover }: Solvency,
  rule: CoverRule,
): Finding {
  const [due, had, ratio, least] = [
    owed.total,
    reservesTotal,
    cover,
    minimumCover(rule, asset),
  ].map((value) => formatAmount(value ?? 0n));
  const message = `Users are owed ${due} ${asset} and the house holds ${had}: a cover of ${ratio}, where ${least} is the minimum`;
  return { code: 'low_cover', message };
}
