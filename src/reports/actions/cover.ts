import type { Database } from '../../db/database.ts';
import type { Finding } from '../../payments/rules/reconciliation.ts';
import { totalsAt } from '../queries/totals.ts';
import { type CoverRule, isCoverLow, lowCoverFinding, solvencyOf } from '../rules/solvency.ts';
import { sumPeriod } from './close.ts';

/** As of a time that is closed, or else now. */
export async function coverFindings(
  database: Database,
  rule: CoverRule,
  at?: number,
): Promise<Finding[]> {
  if (rule.minimum === null && rule.byAsset.size === 0) return [];
  const { postings } = await sumPeriod(database, { to: at });
  return solvencyOf(await totalsAt(database, 'accounts', postings.end))
    .filter((solvency) => isCoverLow(solvency, rule))
    .map((solvency) => lowCoverFinding(solvency, rule));
}
