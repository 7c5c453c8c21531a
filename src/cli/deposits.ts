import { createRequire } from 'node:module';
import type { Services } from '../api/services.ts';
import type { SagasConfig } from '../config/deposits.ts';
import type { Config } from '../config/index.ts';
import type { Wallet } from '../core/wallet.ts';
import { chainWatcher } from '../engine/deposits/chain-watcher.ts';
import { IncomingChecker } from '../engine/deposits/incoming-checker.ts';
import { incomingLister, notificationReader } from '../engine/deposits/provider-watcher.ts';
import type { JobHost } from '../engine/job.ts';
import { Dispatcher } from '../sagas/dispatcher.ts';
import type { Runner } from '../sagas/runner.ts';
import type { Database } from '../store/database.ts';
import { countOpenSagas } from '../store/sagas.ts';

const TEMPORAL_SDK = ['activity', 'client', 'worker', 'workflow'].map(
  (one) => `@temporalio/${one}`,
);

/** A saga can be carried on only where its history is. */
function engineOf(sagas: SagasConfig): string {
  return sagas.engine === 'dbos' ? 'dbos' : `temporal (${sagas.namespace}, ${sagas.taskQueue})`;
}

export function requireSagaSdk({ sagas, errorAt }: Config): void {
  if (sagas.engine !== 'temporal') return;
  try {
    for (const name of TEMPORAL_SDK) createRequire(import.meta.url).resolve(name);
  } catch {
    const advice = `npm install ${TEMPORAL_SDK.join(' ')}`;
    throw errorAt(['sagas', 'engine'], `needs Temporal's SDK beside Sluice: ${advice}`);
  }
}

export async function refuseOrphanedSagas(database: Database, config: Config): Promise<void> {
  for (const { engine, count } of await countOpenSagas(database)) {
    if (!config.deposits) {
      throw config.errorAt(['deposits'], `cannot be left out with sagas in flight (${count})`);
    }
    if (engine !== null && engine !== engineOf(config.sagas)) {
      const message = `cannot change with sagas in flight: ${count} must end on ${engine} first`;
      throw config.errorAt(['sagas'], message);
    }
  }
}

/** Returns what stops the engine, once the host's jobs have stopped. */
export function startDeposits(
  config: Config,
  { context, directory, intake, providers, screening }: Services,
  host: JobHost,
  { id: workerId, wallets }: { id: string; wallets: readonly Wallet[] },
): () => Promise<void> {
  const { deposits, sagas, balances, leaseMs } = config;
  if (!deposits) return async () => {};

  for (const chain of context.chains.values()) host.start(chainWatcher(context, chain));
  const custodial = wallets.filter(({ backend }) => providers.has(backend));
  for (const chain of new Set(custodial.map((wallet) => wallet.chain))) {
    host.start(new IncomingChecker(context, directory, chain));
  }
  for (const provider of providers.values()) {
    const own = custodial.filter(({ backend }) => backend === provider.name);
    const chains = [...new Set(own.map((wallet) => wallet.chain))];
    if (chains.length === 0) continue;
    host.start(notificationReader(context, provider, chains, deposits.listIntervalMs));
    for (const chain of chains) {
      host.start(incomingLister(context, provider, chain, deposits.listIntervalMs));
    }
  }

  const tools = { context, directory, intake, screening, balances };
  const options = { workerId, leaseMs, pollMs: deposits.pollIntervalMs ?? screening.intervalMs };
  const open = async (): Promise<Runner> =>
    sagas.engine === 'dbos'
      ? (await import('../sagas/dbos.ts')).openDbos(tools, options)
      : (await import('../sagas/temporal/runner.ts')).openTemporal(tools, sagas, options);
  const dispatcher = new Dispatcher(context, engineOf(sagas), open);
  host.start(dispatcher);
  return () => dispatcher.close();
}
