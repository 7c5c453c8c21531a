import type { Context } from '../../db/context.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { claimPeriodicRun } from '../../db/leases.ts';
import type { ColdBalances } from '../actions/cold-balances.ts';

/** As often as a lane is reconciled, and in one process at a time. */
export function coldWatcher({ database, clock, log }: Context, cold: ColdBalances): Job {
  const { id, reconcileIntervalMs } = cold.chain.settings;
  return {
    name: `cold ${id}`,
    alarm: new Alarm(),
    async step() {
      if (await claimPeriodicRun(database, `cold_${id}`, reconcileIntervalMs, clock.now())) {
        for (const { message } of await cold.compare()) log.warn({ chain: id }, message);
      }
      return reconcileIntervalMs;
    },
  };
}
