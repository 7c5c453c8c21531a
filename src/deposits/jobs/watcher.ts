import { type Reason, reasonOf } from '../../core/errors.ts';
import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { deleteWatchersExcept, saveWatcher } from '../queries/watchers.ts';
import {
  type WatcherIdentity,
  type WatcherProgress,
  type WatcherState,
  watcherIdOf,
} from '../rules/watcher.ts';

const SAVE_EVERY_MS = 5000;

interface Step extends Pick<WatcherState, 'height' | 'lagBlocks'> {
  progress: WatcherProgress;
  /** The next step follows at once. */
  more?: boolean;
  /** It went on, but had to leave something for later. */
  problem?: Reason;
}

/** Background work that looks for deposits. */
export interface Watcher {
  identity: WatcherIdentity;
  intervalMs: number;
  alarm: Alarm;
  step(): Promise<Step>;
}

/** A job for each watcher, and one that forgets those which the config no longer has. */
export function watcherJobs(context: Context, watchers: readonly Watcher[]): Job[] {
  const ids = watchers.map(({ identity }) => watcherIdOf(identity));
  const forget: Job = {
    name: 'deposits:watchers',
    alarm: new Alarm(),
    step: () => deleteWatchersExcept(context.database, ids).then(() => null),
  };
  return [forget, ...watchers.map((watcher) => jobOf(context, watcher))];
}

/** Stores how the watcher is doing, for the API and the metrics of every process. */
function jobOf({ database, clock }: Context, watcher: Watcher): Job {
  const { identity, intervalMs, alarm } = watcher;
  const id = watcherIdOf(identity);
  let saved = { summary: '', at: 0 };

  async function save(step: Step): Promise<void> {
    const { progress, height, lagBlocks, problem = null } = step;
    const now = clock.now();
    const summary = `${progress} ${problem?.code}`;
    if (summary === saved.summary && !hasElapsed(SAVE_EVERY_MS, saved.at, now)) return;
    const dueAt = now + intervalMs + SAVE_EVERY_MS;
    await saveWatcher(database, { ...identity, id, dueAt, problem, height, lagBlocks }, progress);
    saved = { summary, at: now };
  }

  return {
    name: `deposits:${id}`,
    alarm,
    async step() {
      const step = await watcher.step().catch(async (error: unknown) => {
        await save({ progress: 'behind', problem: reasonOf(error) });
        throw error;
      });
      await save(step);
      return step.more ? 0 : intervalMs;
    },
  };
}
