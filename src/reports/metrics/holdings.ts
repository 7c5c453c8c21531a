import { formatAmount } from '../../core/amount.ts';
import type { Context } from '../../db/context.ts';
import { type HoldingTotal, holdingTotals } from '../../deposits/queries/holdings.ts';
import { gauge, type Sample } from './exposition.ts';

export async function holdingMetrics({ database, chains }: Context): Promise<string[]> {
  const totals = await holdingTotals(database);
  const names = new Map([...chains].map(([id, { network }]) => [network, id]));
  const each = (value: (total: HoldingTotal) => Sample[1]): Sample[] =>
    totals.map((total) => [
      { chain: names.get(total.network) ?? total.network, asset: total.asset },
      value(total),
    ]);
  return [
    gauge(
      'sluice_uncollected',
      'What deposit addresses hold by the books, in whole units.',
      each(({ amount }) => formatAmount(BigInt(amount))),
    ),
    gauge(
      'sluice_collections_blocked',
      'Deposit addresses whose clean money is due and cannot be collected.',
      each(({ obstacles }) => obstacles),
    ),
    gauge(
      'sluice_deposit_findings',
      'Deposit addresses that differed from their books, until an operator accepts that.',
      each(({ findings }) => findings),
    ),
  ];
}
