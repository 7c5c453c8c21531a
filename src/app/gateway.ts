import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { Config } from '../config/index.ts';
import { Wakeups } from '../db/wakeups.ts';
import { createPoster } from '../events/jobs/post.ts';
import type { Route } from '../http/route.ts';
import { consoleRoutes } from '../http/routes/console.ts';
import { type HttpServer, listen } from '../http/server.ts';
import { openAdapters } from './adapters.ts';
import { Api } from './api.ts';
import { openDatabase, retryWhileDatabaseIsDown } from './database.ts';
import type { Host } from './host.ts';
import { Loops } from './loops.ts';
import { startProcess } from './process.ts';
import type { ReloadResult } from './reloader.ts';
import { probeRoutes, routes } from './routes.ts';
import type { ProcessRuntime } from './runtime.ts';
import { SagaEngine } from './sagas.ts';
import { Stops } from './stops.ts';

export interface GatewayOptions {
  /** Without it, the process does both. */
  only?: 'api' | 'worker';
  /** The database came from a backup, so every chain starts in recovery. */
  restored?: boolean;
  /** Served beside the public ones, and left out of openapi.json. */
  extraRoutes?: readonly Route[];
  /** Gives up waiting for the database. */
  signal?: AbortSignal;
  /** Reads the config again. Without it, a reload is refused. */
  readConfig?: () => Promise<Config>;
}

export interface Gateway {
  url: string;
  /** Takes the config as it is now, or keeps the one that it has. Never rejects. */
  reload(): Promise<ReloadResult>;
  /** Finishes what is in progress, and hands its lanes over. */
  stop(): Promise<void>;
}

export async function startGateway(
  config: Config,
  runtime: ProcessRuntime,
  { only, restored = false, extraRoutes = [], signal, readConfig }: GatewayOptions = {},
): Promise<Gateway> {
  const { log } = runtime;
  const retrying = <Result>(step: () => Promise<Result>): Promise<Result> =>
    retryWhileDatabaseIsDown(config, log, signal, step);
  if (only && config.database.kind === 'embedded') {
    throw config.errorAt(['database'], 'must be PostgreSQL to split the roles with --only');
  }
  const stops = new Stops(log);
  // First, so that a port which is taken changes nothing in the database.
  const server = await listenAsConfigured(config);
  try {
    const adapters = await openAdapters(config, runtime, { keys: only !== 'api' });
    stops.add(adapters.close);
    const host = await retrying(() => openHost(config, runtime, only ?? 'all', stops));
    const served = only === 'worker' ? probeRoutes : [...routes, ...consoleRoutes];
    const api = new Api([...served, ...extraRoutes]);
    const options = { api, stops, restored, readConfig, retrying };
    const reload = await startProcess(host, config, adapters, options);
    server.serve(api.listener);
    stops.add(server.close);
    return { url: server.url, reload, stop: () => stops.run() };
  } catch (error) {
    await Promise.all([server.close(), stops.run()]);
    throw error;
  }
}

async function openHost(
  config: Config,
  runtime: ProcessRuntime,
  role: Host['role'],
  stops: Stops,
): Promise<Host> {
  const { database, close } = await openDatabase(config, runtime.log);
  stops.add(close);
  const wakeups = new Wakeups();
  stops.add(() => wakeups.close());
  await wakeups.connect(database);
  const id = `${hostname()}-${process.pid}-${randomBytes(4).toString('hex')}`;
  const sagas = new SagaEngine();
  const newLoops = (): Loops => new Loops(runtime.log);
  return { id, role, runtime, database, wakeups, sagas, newLoops, createPoster };
}

function listenAsConfigured({ listen: { host, port }, errorAt }: Config): Promise<HttpServer> {
  return listen(host, port).catch(({ code }: NodeJS.ErrnoException) => {
    const cause =
      code === 'EADDRINUSE' ? 'is in use by another program' : `cannot be used: ${code}`;
    throw errorAt(['listen'], `${host}:${port} ${cause}`);
  });
}
