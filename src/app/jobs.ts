import type { Config } from '../config/index.ts';
import { collectCommands } from '../deposits/actions/collect-commands.ts';
import type { ChainCollector } from '../deposits/actions/collector.ts';
import { CollectionJob } from '../deposits/jobs/collection.ts';
import type { WorkerState } from '../payments/jobs/lane-pool.ts';
import { laneRegistrar } from '../payments/jobs/lane-registrar.ts';
import { Worker } from '../payments/jobs/worker.ts';
import type { Wallet } from '../payments/rules/wallet.ts';
import { startScreening } from '../policy/jobs/screening.ts';
import { bookkeeper } from '../reports/jobs.ts';
import { sweep } from '../treasury/actions/sweep.ts';
import { transfer } from '../treasury/actions/transfer.ts';
import { coldWatcher } from '../treasury/jobs/cold-watcher.ts';
import { TreasuryJob } from '../treasury/jobs/marks.ts';
import { startDeposits } from './deposits.ts';
import type { Host } from './host.ts';
import type { Services } from './services.ts';
import { Stops } from './stops.ts';
import { startWebhooks } from './webhooks.ts';

/** Everything that runs in the background under one config. `wallets` is by lane id. */
export function startJobs(
  host: Host,
  config: Config,
  services: Services,
  wallets: ReadonlyMap<number, Wallet>,
  predecessor: WorkerState | undefined,
): Stops {
  const { context } = services;
  const stops = new Stops(context.log);
  const loops = host.newLoops();
  stops.add(() => loops.stop());

  const collectors = services.deposits?.collectors ?? new Map<string, ChainCollector>();
  const worker = new Worker(context, loops, {
    id: host.id,
    leaseMs: config.leaseMs,
    wallets,
    predecessor,
    commands: { sweep, transfer, ...collectCommands(collectors) },
  });
  worker.start();
  services.monitor.worker = worker;
  loops.start(laneRegistrar(context, worker, config.leaseMs));
  for (const treasury of config.treasury) loops.start(new TreasuryJob(context, treasury, worker));
  for (const collector of collectors.values()) {
    if (collector.setup.open) loops.start(new CollectionJob(context, collector, worker));
  }
  for (const cold of services.cold) loops.start(coldWatcher(context, cold));
  loops.start(bookkeeper(context, config.solvency));
  startScreening(context, loops);
  startDeposits(config, services, loops, host, worker);
  stops.add(startWebhooks(context, loops, host, config.webhooks));
  return stops;
}
