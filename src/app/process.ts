import type { Config } from '../config/index.ts';
import { endLease } from '../db/leases.ts';
import { TOPICS } from '../db/wakeups.ts';
import { beginRecoveryEverywhere } from '../payments/queries/registry.ts';
import { Heartbeat } from '../processes/jobs.ts';
import {
  endProcess,
  forgetOldProcesses,
  isRejoining,
  latestReloadRequest,
} from '../processes/queries/processes.ts';
import type { Adapters } from './adapters.ts';
import { Generation } from './generation.ts';
import type { Host } from './host.ts';
import { type ReloadableApi, Reloader, type ReloadResult } from './reloader.ts';
import type { Stops } from './stops.ts';
import { checkStoredState, registerConfig, takeSnapshot } from './stored-state.ts';

interface ProcessOptions {
  api: ReloadableApi;
  /** Gets all that is started. */
  stops: Stops;
  restored: boolean;
  readConfig: (() => Promise<Config>) | undefined;
  /** Runs each step that needs the database. */
  retrying<Result>(step: () => Promise<Result>): Promise<Result>;
}

/** Puts a process's first config in force and starts its jobs. Returns what reloads it. */
export async function startProcess(
  host: Host,
  config: Config,
  adapters: Adapters,
  { api, stops, restored, readConfig, retrying }: ProcessOptions,
): Promise<() => Promise<ReloadResult>> {
  const { id, database, wakeups, sagas } = host;
  stops.add(async () => {
    await endLease(database, id);
    wakeups.announce(TOPICS.roster);
    await endProcess(database, id);
  });
  stops.add(() => sagas.close());
  const request = await retrying(() => latestReloadRequest(database));
  const first = await retrying(() => firstGeneration(host, config, adapters));
  if (restored) await retrying(() => beginRecoveryEverywhere(database));

  const reloader = new Reloader(host, api, first, readConfig);
  const heartbeat = new Heartbeat(database, reloader, request);
  await retrying(() => heartbeat.step());
  const loops = host.newLoops();
  stops.add(() => loops.stop());
  stops.add(() => reloader.stop());
  loops.start(heartbeat);
  first.startJobs();
  return () => reloader.reload().finally(() => heartbeat.alarm.ring());
}

async function firstGeneration(
  host: Host,
  config: Config,
  adapters: Adapters,
): Promise<Generation> {
  const { database, role, runtime } = host;
  await forgetOldProcesses(database);
  const candidate = { config, adapters, snapshot: await takeSnapshot(database, config) };
  // What the other config has under way is no reason to refuse one that ran beside it a moment ago.
  const rejoining = await isRejoining(database, candidate.snapshot.digest);
  if (!rejoining) {
    const warnings = await checkStoredState(database, config, adapters, { keys: role !== 'api' });
    for (const warning of warnings) runtime.log.warn({ warning }, 'the config needs a look');
  }
  return new Generation(host, candidate, await registerConfig(host, candidate, 'start', rejoining));
}
