import { hasElapsed } from '../../core/time.ts';
import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { retireUnclaimed, reviveLanes } from '../queries/retirement.ts';
import type { WorkerState } from './lane-pool.ts';

const TICK_MS = 1000;

/** Keeps the stored lanes those that some running worker has, as workers come and go. */
export function laneRegistrar(
  { database, clock }: Context,
  worker: WorkerState,
  leaseMs: number,
): Job {
  let unclaimedSince = new Map<number, number>();
  return {
    name: 'lane-registrar',
    alarm: new Alarm(),
    async step() {
      const { roster, wallets } = worker;
      if (!roster) return TICK_MS;
      const now = clock.now();
      const stored = new Set(roster.lanes.map(({ id }) => id));
      const missing = [...wallets.keys()].filter((id) => !stored.has(id));
      if (missing.length > 0) await reviveLanes(database, missing, now);

      // A worker that is only restarting gets a lease to come back in.
      const unclaimed = roster.lanes.filter(
        ({ id, contenders }) => !wallets.has(id) && contenders.length === 0,
      );
      unclaimedSince = new Map(unclaimed.map(({ id }) => [id, unclaimedSince.get(id) ?? now]));
      const due = [...unclaimedSince].flatMap(([id, since]) =>
        hasElapsed(leaseMs, since, now) ? id : [],
      );
      if (due.length > 0) await retireUnclaimed(database, due, now);
      for (const id of due) unclaimedSince.delete(id);
      return TICK_MS;
    },
  };
}
