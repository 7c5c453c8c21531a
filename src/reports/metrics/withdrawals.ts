import { formatAmount } from '../../core/amount.ts';
import { outcomeOf, STATUSES, type Status } from '../../core/status.ts';
import type { Context } from '../../db/context.ts';
import { openWithdrawals } from '../queries/metrics.ts';
import {
  counter,
  type Distribution,
  gauge,
  histogram,
  type Sample,
  secondsSince,
} from './exposition.ts';
import { BUCKET_SECONDS, type Tally } from './tally.ts';

/** These are passed within one commit, so no withdrawal is ever found in them. */
const TRANSIENT: readonly Status[] = ['REQUESTED', 'ROUTED', 'CONFIRMED'];

const STAGES = STATUSES.filter(
  (status) => outcomeOf(status) === 'pending' && !TRANSIENT.includes(status),
);

/** Every series is there from the start, because `increase` cannot see a counter's first value. */
export async function withdrawalMetrics(context: Context, tally: Tally): Promise<string[]> {
  const open = await openWithdrawals(context.database);
  const now = context.clock.now();
  const chains = [...context.chains.values()].map(({ settings }) => settings);
  const each = <Value extends string, Result>(
    values: readonly Value[],
    make: (chain: string, value: Value) => Result,
  ): Result[] => chains.flatMap(({ id }) => values.map((value) => make(id, value)));

  const stages = each(STAGES, (chain, status) => ({
    labels: { chain, status },
    found: open.find((group) => group.chain === chain && group.status === status),
  }));
  const distribution = (labels: Record<string, string>, ...key: string[]): Distribution => ({
    labels,
    counts: [...BUCKET_SECONDS, Infinity].map((_, bucket) => tally.get(...key, bucket)),
    totalMs: tally.get(...key, 'ms'),
  });

  return [
    gauge(
      'sluice_withdrawals_open',
      'Withdrawals that are in a status now.',
      stages.map(({ labels, found }) => [labels, found?.count ?? 0]),
    ),
    gauge(
      'sluice_withdrawals_oldest_seconds',
      'The longest that a withdrawal in a status has gone without a change.',
      stages.map(({ labels, found }) => [
        labels,
        secondsSince(found?.since.getTime() ?? null, now),
      ]),
    ),
    counter(
      'sluice_withdrawals_total',
      'Times that a withdrawal entered a status.',
      each(
        STATUSES,
        (chain, status): Sample => [{ chain, status }, tally.get('entered', chain, status)],
      ),
    ),
    histogram(
      'sluice_stage_duration_seconds',
      'Time spent in a status before the next change.',
      each(STAGES, (chain, status) => distribution({ chain, status }, 'stage', chain, status)),
    ),
    histogram(
      'sluice_withdrawal_duration_seconds',
      'Time from acceptance to the outcome.',
      each(['paid', 'not_paid'], (chain, outcome) =>
        distribution({ chain, outcome }, 'life', chain, outcome),
      ),
    ),
    counter(
      'sluice_network_fees_total',
      'Network fees of the withdrawals that have ended, in whole coins.',
      chains.map(({ id, coin }) => [
        { chain: id, asset: coin.symbol },
        formatAmount(tally.get('fees', id)),
      ]),
    ),
  ];
}
