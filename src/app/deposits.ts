import type { Config } from '../config/index.ts';
import type { Job, JobHost } from '../db/job.ts';
import { balanceWatcher } from '../deposits/jobs/balance-watcher.ts';
import { ChainWatcher } from '../deposits/jobs/chain-watcher.ts';
import { IncomingChecker } from '../deposits/jobs/incoming-checker.ts';
import { ownPaymentReader } from '../deposits/jobs/own-payments.ts';
import { incomingLister, notificationReader } from '../deposits/jobs/provider-watcher.ts';
import { reorgChecker } from '../deposits/jobs/reorg-checker.ts';
import { type Watcher, watcherJobs } from '../deposits/jobs/watcher.ts';
import { scannerOf } from '../deposits/rules/watcher.ts';
import { Dispatcher } from '../deposits/sagas/dispatcher.ts';
import type { WorkerState } from '../payments/jobs/lane-pool.ts';
import type { Host } from './host.ts';
import { engineOf } from './sagas.ts';
import type { Services } from './services.ts';

export function startDeposits(
  config: Config,
  services: Services,
  loops: JobHost,
  { id: workerId, sagas: engine }: Host,
  worker: WorkerState,
): void {
  const { context, directory, intake, screening } = services;
  const { deposits, sagas, balances, leaseMs } = config;
  const jobs = deposits
    ? detectionJobs(services, worker, deposits.listIntervalMs)
    : watcherJobs(context, []);
  for (const job of jobs) loops.start(job);
  if (!deposits) return;

  const deps = { context, directory, intake, screening, balances };
  const options = { workerId, leaseMs, pollMs: deposits.pollIntervalMs ?? screening.intervalMs };
  const setup = { sagas, deps, options };
  engine.update(setup);
  loops.start(new Dispatcher(context, engineOf(sagas), () => engine.runner(setup)));
}

function detectionJobs(
  { context, directory, providers }: Services,
  worker: WorkerState,
  listIntervalMs: number,
): Job[] {
  const wallets = [...worker.wallets.values()];
  const watchers: Watcher[] = [];
  const others: Job[] = [];
  for (const chain of context.chains.values()) {
    if (chain.reader) others.push(reorgChecker(context, chain, chain.reader));
    const scanner = scannerOf(chain);
    if (!scanner) continue;
    const watcher = new ChainWatcher(context, directory, chain, scanner, worker);
    watchers.push(watcher);
    others.push(watcher.follower);
    const cold = wallets.flatMap((one) => (one.chain === chain && one.cold?.canonical) || []);
    if (scanner.balances) watchers.push(balanceWatcher(context, chain, scanner.balances, cold));
  }
  const custodial = wallets.filter(({ backend }) => providers.has(backend));
  for (const chain of new Set(custodial.map((wallet) => wallet.chain))) {
    watchers.push(new IncomingChecker(context, directory, chain));
    if (chain.settings.collect && !scannerOf(chain)) {
      others.push(ownPaymentReader(context, chain, listIntervalMs));
    }
  }
  for (const provider of providers.values()) {
    const own = custodial.filter(({ backend }) => backend === provider.name);
    const chains = [...new Set(own.map((wallet) => wallet.chain))];
    if (chains.length === 0) continue;
    others.push(notificationReader(context, provider, chains, listIntervalMs));
    watchers.push(...chains.map((one) => incomingLister(context, provider, one, listIntervalMs)));
  }
  return [...watcherJobs(context, watchers), ...others];
}
