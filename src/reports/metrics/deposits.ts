import type { Context } from '../../db/context.ts';
import { listWatchers } from '../../deposits/queries/watchers.ts';
import { lagMsOf, type WatcherState } from '../../deposits/rules/watcher.ts';
import { gauge, type Sample } from './exposition.ts';

export async function depositMetrics({ database, clock }: Context): Promise<string[]> {
  const watchers = await listWatchers(database);
  const each = (value: (state: WatcherState) => number | boolean, states = watchers): Sample[] =>
    states.map((state) => [{ chain: state.chain, watcher: state.id }, value(state)]);
  return [
    gauge(
      'sluice_deposit_watcher_failing',
      "1 while the watcher's last step failed.",
      each(({ problem }) => problem !== null),
    ),
    gauge(
      'sluice_deposit_watcher_lag_seconds',
      'How long ago the watcher should last have caught up.',
      each((state) => lagMsOf(state, clock.now()) / 1000),
    ),
    gauge(
      'sluice_deposit_watcher_lag_blocks',
      'Final blocks that the scan has still to read.',
      each(
        ({ lagBlocks }) => lagBlocks ?? 0,
        watchers.filter(({ lagBlocks }) => lagBlocks !== null),
      ),
    ),
  ];
}
