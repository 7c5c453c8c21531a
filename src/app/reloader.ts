import { refuseFixedChanges } from '../config/fixed.ts';
import { type Config, ConfigError } from '../config/index.ts';
import { reasonOf } from '../core/errors.ts';
import { databaseErrorIn, describeError } from '../db/errors.ts';
import { Alarm } from '../db/job.ts';
import { SetupError } from '../db/migrate.ts';
import { recordEvents } from '../events/queries/events.ts';
import { termsOf } from '../payments/queries/terms.ts';
import type { Reloadable } from '../processes/jobs.ts';
import { reportEndpoints } from '../processes/rules/endpoint.ts';
import { type Adapters, openAdapters } from './adapters.ts';
import type { Api } from './api.ts';
import { Generation } from './generation.ts';
import type { Host } from './host.ts';
import { type Candidate, checkStoredState, registerConfig, takeSnapshot } from './stored-state.ts';

/** A step that takes longer is left to end beside its successor, as a frozen process's would. */
const MAX_DRAIN_MS = 2000;

export type ReloadResult = { digest: string } | { refusal: string };

export type ReloadableApi = Pick<Api, 'use' | 'pause' | 'resume'>;

/** Holds the config that is in force, and replaces it whole or not at all. */
export class Reloader implements Reloadable {
  readonly #host: Host;
  readonly #api: ReloadableApi;
  readonly #readConfig: (() => Promise<Config>) | undefined;
  readonly #draining = new Set<Promise<void>>();
  #current: Generation;
  #refusal: string | null = null;
  #latest: Promise<unknown> = Promise.resolve();
  #waiting: Promise<ReloadResult> | undefined;
  #stopping = false;

  constructor(
    host: Host,
    api: ReloadableApi,
    first: Generation,
    readConfig?: () => Promise<Config>,
  ) {
    this.#host = host;
    this.#api = api;
    this.#current = first;
    this.#readConfig = readConfig;
    api.use(first.services, first.candidate.config);
  }

  report(): ReturnType<Reloadable['report']> {
    const { id, role } = this.#host;
    const { snapshot, config } = this.#current.candidate;
    const policyVersion = config.policy?.version ?? null;
    const endpoints = reportEndpoints(this.#current.services.context.chains.values());
    return { id, role, digest: snapshot.digest, policyVersion, refusal: this.#refusal, endpoints };
  }

  /** One runs at a time, and all who ask meanwhile share the next. */
  reload(): Promise<ReloadResult> {
    this.#waiting ??= this.#latest.then(() => {
      this.#waiting = undefined;
      return this.#reload();
    });
    this.#latest = this.#waiting;
    return this.#waiting;
  }

  async stop(): Promise<void> {
    this.#stopping = true;
    await this.#latest;
    await Promise.all([this.#current.stopJobs(), ...this.#draining]);
    this.#current.candidate.adapters.close();
  }

  async #reload(): Promise<ReloadResult> {
    if (this.#stopping) return { refusal: 'The process is stopping' };
    const { runtime, role, database } = this.#host;
    const running = this.#current.candidate;
    let adapters: Adapters | undefined;
    try {
      if (!this.#readConfig)
        throw new SetupError('This process was not started from a config file');
      const config = await this.#readConfig();
      refuseFixedChanges(running.config, config);
      const previous = { config: running.config, chains: running.adapters.chains };
      adapters = await openAdapters(config, runtime, { keys: role !== 'api', previous });
      const warnings = await checkStoredState(database, config, adapters, { keys: role !== 'api' });
      for (const warning of warnings) runtime.log.warn({ warning }, 'the config needs a look');
      await this.#swap({ config, adapters, snapshot: await takeSnapshot(database, config) });
    } catch (error) {
      adapters?.close();
      return this.#refuse(error);
    }
    running.adapters.close();
    this.#refusal = null;
    const { config, snapshot } = this.#current.candidate;
    runtime.log.info({ digest: snapshot.digest }, 'reloaded');
    runtime.setLogLevel?.(config.logLevel);
    return { digest: snapshot.digest };
  }

  async #swap(next: Candidate): Promise<void> {
    const host = this.#host;
    const old = this.#current;
    await this.#drain(old);
    try {
      // Or a request for an asset that is going could be accepted after the check.
      if (dropsAnAsset(old.candidate.adapters, next.adapters)) await this.#api.pause();
      await checkStoredState(host.database, next.config, next.adapters, { keys: false });
      const generation = new Generation(host, next, await registerConfig(host, next, 'reload'));
      this.#api.use(generation.services, next.config);
      this.#current = generation;
    } catch (error) {
      // Part of the new config may have been stored.
      if (databaseErrorIn(error))
        await registerConfig(host, old.candidate, 'reload').catch(() => {});
      throw error;
    } finally {
      this.#api.resume();
      this.#current.startJobs(old);
    }
  }

  /** The lease is not renewed meanwhile, so the wait is a small part of it. */
  async #drain(generation: Generation): Promise<void> {
    const drained = new Alarm();
    const stopping = generation.stopJobs().then(() => {
      this.#draining.delete(stopping);
      drained.ring();
    });
    this.#draining.add(stopping);
    await drained.wait(Math.min(generation.candidate.config.leaseMs / 4, MAX_DRAIN_MS));
  }

  async #refuse(error: unknown): Promise<ReloadResult> {
    const { id, runtime, database } = this.#host;
    const explained = error instanceof ConfigError || error instanceof SetupError;
    const message = explained ? error.message : (databaseErrorIn(error) ?? reasonOf(error)).message;
    this.#refusal = message;
    runtime.log.error(
      explained ? { error: message } : describeError(error),
      'the reload was refused, and the old config stays in force',
    );
    const data = { process: id, digest: this.#current.candidate.snapshot.digest, message };
    // The database may be what failed. The heartbeat reports the refusal once it is back.
    await recordEvents(database, [{ type: 'config.refused', data }], runtime.clock.now()).catch(
      () => {},
    );
    return { refusal: message };
  }
}

function dropsAnAsset(before: Adapters, after: Adapters): boolean {
  return [...before.chains].some(([id, chain]) => {
    const next = after.chains.get(id);
    return !next || !termsOf(chain).every((terms) => termsOf(next).includes(terms));
  });
}
