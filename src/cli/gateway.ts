import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { createApi } from '../api/app.ts';
import type { Route } from '../api/route.ts';
import { consoleRoutes } from '../api/routes/console.ts';
import { probeRoutes, routes } from '../api/routes/index.ts';
import { type HttpServer, listen } from '../api/server.ts';
import type { Services } from '../api/services.ts';
import type { Config } from '../config/index.ts';
import type { Runtime } from '../core/runtime.ts';
import type { Wallet } from '../core/wallet.ts';
import { type Context, describe } from '../engine/context.ts';
import { DepositDesk } from '../engine/deposits/desk.ts';
import { Directory } from '../engine/directory.ts';
import { Intake } from '../engine/intake/intake.ts';
import { Loops } from '../engine/job.ts';
import { Monitor } from '../engine/metrics/monitor.ts';
import { startVetters } from '../engine/policy/vetter.ts';
import { Treasurer } from '../engine/treasury/treasurer.ts';
import { Worker } from '../engine/worker.ts';
import { Cues } from '../store/cues.ts';
import { recordPolicy } from '../store/policy/version.ts';
import {
  beginRecoveryEverywhere,
  refuseOrphanedDeposits,
  refuseOrphanedWithdrawals,
  registerLanes,
} from '../store/registry.ts';
import { registerReceivers } from '../store/webhooks.ts';
import { openBackends } from './backends.ts';
import { openDatabase, outwaiting } from './database.ts';
import { refuseOrphanedSagas, requireSagaSdk, startDeposits } from './deposits.ts';
import { openScreening, policyOf } from './screening.ts';
import { startWebhooks } from './webhooks.ts';

export interface GatewayOptions {
  /** Without it, the process does both. */
  only?: 'api' | 'worker';
  /** The database came from a backup, so every chain starts in recovery. */
  restored?: boolean;
  /** Served beside the public ones, and left out of openapi.json. */
  extraRoutes?: readonly Route[];
  /** Gives up waiting for the database. */
  signal?: AbortSignal;
}

export interface Gateway {
  url: string;
  /** Finishes what is in hand, and hands its lanes over. */
  stop(): Promise<void>;
}

type OnStop = (stop: () => unknown) => void;

/** The one place where the parts are wired together. They stop in the reverse order. */
export async function startGateway(
  config: Config,
  runtime: Runtime,
  options: GatewayOptions = {},
): Promise<Gateway> {
  const stops: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const stopPart of stops.splice(0).reverse()) {
      try {
        await stopPart();
      } catch (error) {
        runtime.log.warn(describe(error), 'a part did not stop cleanly');
      }
    }
  };
  // First, so that a port which is taken changes nothing in the database.
  const server = await listenAsConfigured(config);
  try {
    const services = await startServices(config, runtime, options, (part) => stops.push(part));
    const served = options.only === 'worker' ? probeRoutes : [...routes, ...consoleRoutes];
    server.serve(
      createApi(services, {
        routes: [...served, ...(options.extraRoutes ?? [])],
        apiKeys: config.apiKeys,
        requestsPerSecond: config.limits.requestsPerSecond,
      }),
    );
  } catch (error) {
    await Promise.all([server.close(), stop()]);
    throw error;
  }
  stops.push(server.close);
  return { url: server.url, stop };
}

function listenAsConfigured({ listen: { host, port }, errorAt }: Config): Promise<HttpServer> {
  return listen(host, port).catch(({ code }: NodeJS.ErrnoException) => {
    const cause =
      code === 'EADDRINUSE' ? 'is in use by another program' : `cannot be used: ${code}`;
    throw errorAt(['listen'], `${host}:${port} ${cause}`);
  });
}

async function startServices(
  config: Config,
  runtime: Runtime,
  { only, restored = false, signal }: GatewayOptions,
  onStop: OnStop,
): Promise<Services> {
  const { log } = runtime;
  const patiently = <Result>(step: () => Promise<Result>): Promise<Result> =>
    outwaiting(config, log, signal, step);
  if (only && config.database.kind === 'embedded') {
    throw config.errorAt(['database'], 'must be PostgreSQL to split the roles with --only');
  }
  const works = only !== 'api';
  if (works) requireSagaSdk(config);
  const { chains, providers, wallets } = await openBackends(config, runtime, { keys: works });
  const { screening, close: closeScreening } = await openScreening(config, chains, log);
  onStop(closeScreening);

  const { database, close } = await patiently(() => openDatabase(config, log));
  onStop(close);
  await patiently(() => refuseOrphanedWithdrawals(database, chains));
  await patiently(() => refuseOrphanedDeposits(database, chains));
  await patiently(() => refuseOrphanedSagas(database, config));
  const lanes = works ? await patiently(() => registerLanes(database, wallets)) : undefined;
  if (restored) await patiently(() => beginRecoveryEverywhere(database));
  const receivers = config.webhooks.map(({ name }) => name);
  await patiently(() => registerReceivers(database, receivers));

  const policy = policyOf(config, screening, log);
  await patiently(() => recordPolicy(database, policy, runtime.clock.now()));

  const cues = new Cues();
  onStop(() => cues.close());
  await cues.connect(database);

  const context: Context = {
    ...runtime,
    database,
    cues,
    namespace: config.namespace,
    chains,
    policy,
  };
  const directory = new Directory(context);
  const { balances, limits } = config;
  const intake = new Intake(context, directory, { balances, backlog: limits.backlog });
  const deposits = config.deposits && new DepositDesk(context, directory, balances);
  const monitor = new Monitor(context, providers, receivers);
  const services: Services = {
    context,
    intake,
    directory,
    deposits,
    monitor,
    receivers,
    providers,
    screening,
  };
  if (lanes) startWork(config, services, lanes, onStop);
  return services;
}

/** Everything that runs in the background. */
function startWork(
  config: Config,
  services: Services,
  wallets: ReadonlyMap<number, Wallet>,
  onStop: OnStop,
): void {
  const { context } = services;
  const loops = new Loops(context.log);
  const id = `${hostname()}-${process.pid}-${randomBytes(4).toString('hex')}`;
  const worker = new Worker(context, loops, { id, leaseMs: config.leaseMs, wallets });
  onStop(() => worker.resign());
  onStop(startDeposits(config, services, loops, { id, wallets: [...wallets.values()] }));
  onStop(() => loops.stop());
  worker.start();
  services.monitor.crew = worker;
  for (const treasury of config.treasury) loops.start(new Treasurer(context, treasury, worker));
  startVetters(context, loops);
  onStop(startWebhooks(context, loops, id, config.webhooks));
}
