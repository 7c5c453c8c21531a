import type { Context } from '../../db/context.ts';
import { activeFreezes } from '../../payments/queries/freezes.ts';
import { listLanes } from '../../payments/queries/lanes.ts';
import { listRemovals } from '../../payments/queries/retirement.ts';
import { readRoster } from '../../payments/queries/roster.ts';
import { isChainFrozen } from '../../payments/rules/freeze.ts';
import { type Lane, PAUSES, pausesOf, problemOf } from '../../payments/rules/lane.ts';
import { listShortages, type Shortage } from '../../treasury/queries/transfers.ts';
import { counter, gauge, type Sample, secondsSince } from './exposition.ts';
import type { Tally } from './tally.ts';

export async function laneMetrics(
  { database, clock, chains }: Context,
  tally: Tally,
): Promise<string[]> {
  const lanes = await listLanes(database);
  const roster = await readRoster(database, '');
  const shortages = await listShortages(database);
  const removed = new Set((await listRemovals(database)).map(({ label }) => label));
  const freezes = await activeFreezes(database);
  const now = clock.now();

  const perLane = (samples: (lane: Lane) => Sample[]): Sample[] =>
    lanes.flatMap((lane) =>
      samples(lane).map(
        ([labels, value]): Sample => [{ chain: lane.chain, lane: lane.label, ...labels }, value],
      ),
    );
  const each = (value: (lane: Lane) => Sample[1]): Sample[] =>
    perLane((lane) => [[{}, value(lane)]]);
  const funds = (figure: 'balance' | 'spendable'): Sample[] =>
    perLane((lane) => Object.entries(lane.funds).map(([asset, held]) => [{ asset }, held[figure]]));
  const shortagesOf = ({ id }: Lane): Shortage[] => shortages.filter(({ laneId }) => laneId === id);

  return [
    gauge('sluice_workers', 'Processes that drive lanes.', [[{}, roster.workers.length]]),
    gauge(
      'sluice_chain_recovering',
      'Whether a chain is in recovery.',
      [...chains.keys()].map((chain) => [{ chain }, roster.recovering.includes(chain)]),
    ),
    gauge(
      'sluice_lane_driven',
      'Whether a live process holds the lane.',
      each((lane) => roster.lanes.some(({ id, owner }) => id === lane.id && owner !== null)),
    ),
    gauge(
      'sluice_lane_problem',
      'Present while the lane cannot work: it is not checked, or cannot read or sign.',
      perLane((lane) => {
        const problem = problemOf(lane);
        return problem ? [[{ code: problem.code }, 1]] : [];
      }),
    ),
    gauge(
      'sluice_lane_removed_with_funds',
      'Present from when a wallet leaves the config with money in it until an operator accepts that.',
      [...removed].map((lane) => [{ lane }, 1]),
    ),
    gauge(
      'sluice_lane_paused',
      'Whether the lane is paused for a cause.',
      perLane((lane) => PAUSES.map((cause) => [{ cause }, pausesOf(lane).includes(cause)])),
    ),
    gauge(
      'sluice_lane_stalled',
      'Whether all that the lane has sent for a while has expired.',
      each(({ condition }) => condition.stalled === true),
    ),
    gauge(
      'sluice_lane_frozen',
      "Whether freezes cover every asset of the lane's chain.",
      each(({ chain }) => isChainFrozen(freezes, chains.get(chain)?.settings)),
    ),
    gauge(
      'sluice_lane_depth',
      'Slots that are sent and not yet in a block.',
      each(({ condition }) => condition.inFlight),
    ),
    gauge(
      'sluice_lane_oldest_pending_seconds',
      'The age of the oldest slot that is not in a block.',
      each(({ condition }) => secondsSince(condition.oldestPendingAt, now)),
    ),
    gauge(
      'sluice_lane_replacement_attempts',
      'Boosts and drops of the slot that holds the lane up.',
      each(({ condition }) => condition.replacementAttempts),
    ),
    counter(
      'sluice_lane_replacements_total',
      'Times that a withdrawal was boosted or dropped.',
      each(({ label }) => tally.get('replaced', label)),
    ),
    gauge(
      'sluice_lane_reconciled_timestamp_seconds',
      'When the lane was last compared with its chain, or 0.',
      each(({ reconciledAt }) => (reconciledAt ?? 0) / 1000),
    ),
    gauge('sluice_lane_balance', "The wallet's balance, in whole units.", funds('balance')),
    gauge('sluice_lane_spendable', 'That balance less what is in flight.', funds('spendable')),
    gauge(
      'sluice_lane_balance_low',
      'Present while the wallet is under its low mark.',
      perLane((lane) =>
        shortagesOf(lane)
          .filter(({ kind }) => kind === 'low')
          .map(({ asset }) => [{ asset }, 1]),
      ),
    ),
    gauge(
      'sluice_top_up_blocked',
      'Present while the wallet needs a top-up and can get none.',
      perLane((lane) =>
        shortagesOf(lane)
          .filter(({ kind }) => kind !== 'low')
          .map(({ asset, kind }) => [{ asset, cause: kind }, 1]),
      ),
    ),
  ];
}
