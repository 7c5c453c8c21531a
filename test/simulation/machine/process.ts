import type { EventEmitter } from 'node:events';
import { openAdapters } from '../../../src/app/adapters.ts';
import { Loops } from '../../../src/app/loops.ts';
import { startProcess } from '../../../src/app/process.ts';
import { SagaEngine } from '../../../src/app/sagas.ts';
import type { Services } from '../../../src/app/services.ts';
import { Stops } from '../../../src/app/stops.ts';
import { type Config, parseConfig } from '../../../src/config/index.ts';
import type { Logger } from '../../../src/core/runtime.ts';
import { Database } from '../../../src/db/database.ts';
import { databaseErrorIn } from '../../../src/db/errors.ts';
import type { Job } from '../../../src/db/job.ts';
import { Turns } from '../../../src/db/turns.ts';
import { Wakeups } from '../../../src/db/wakeups.ts';
import { pluginsFor } from '../backends/plugins.ts';
import { SagaRunner } from '../backends/sagas.ts';
import type { Run } from '../run.ts';
import { SIGNED } from '../world/network.ts';
import { poolFor } from './pool.ts';
import type { Actor } from './scheduler.ts';
import { EPOCH } from './server.ts';

const CALL_TIMEOUT_MS = 8000;
/** A job that takes this many steps in a second, with no request and no commit to prompt it, is spinning. */
const MAX_IDLE_STEPS = 25;

/** A sender of webhooks that polls five times a second would be most of a run's statements. */
const WEBHOOK_POLL_MS = 1000;

export type { Services };

/** One run of the gateway: all that `sluice serve` starts, but for its HTTP server. */
export class Process implements Actor {
  alive = true;
  frozenUntil = 0;
  skewMs: number;
  services: Services | undefined;
  /** That of the config file which it has in force. */
  revision: number | undefined;
  readonly listeners = new Set<EventEmitter>();

  #drain: (() => Promise<void>) | undefined;
  #reload: (() => Promise<unknown>) | undefined;

  constructor(
    private readonly run: Run,
    readonly id: string,
    /** It is started with the flag again until one start has got through. */
    private restored: boolean,
  ) {
    this.skewMs = run.agreedSkewMs;
    run.scheduler.after(0, this, () => {
      this.#start().catch((error: Error) => {
        // The config is broken, or lacks a wallet that has work, so its last edit is undone.
        if (error.name === 'SetupError' || run.config.edits.broken) run.config.revert();
        else if (error.name === 'ConfigError') run.fail('a process cannot start', error.message);
        else this.#excuse(error, () => {});
        this.crash();
      });
    });
  }

  /** As over HTTP: undefined if no answer came, whether or not it was done. */
  call<Result>(work: (services: Services) => Promise<Result>): Promise<Result | undefined> {
    const { scheduler } = this.run;
    return new Promise((resolve) => {
      const answer = (result?: Result, delayMs = 1) =>
        scheduler.after(delayMs, scheduler.world, () => resolve(result));
      const open = this.alive && scheduler.now >= this.run.closedUntil;
      const services = open ? this.services : undefined;
      answer(undefined, services ? CALL_TIMEOUT_MS : 100);
      if (!services) return;
      this.run.checker.progress += 1;
      scheduler.after(1, this, () => {
        work(services).then(answer, (error) => this.#excuse(error, answer));
      });
    });
  }

  /** Called between any two steps, where a crash or a freeze does most harm. */
  tempt(weight: number): void {
    const { run } = this;
    if (!this.alive) return;
    if (run.strikes('crash', weight)) this.crash();
    else if (this.frozenUntil <= run.scheduler.now && run.strikes('freeze', weight)) {
      this.frozenUntil = run.scheduler.now + run.dice.between(500, 3 * run.plan.leaseMs);
    }
  }

  crash(): void {
    this.alive = false;
    this.run.replace(this, this.restored);
  }

  /** SIGTERM. */
  stop(): void {
    const drain = this.#drain;
    this.#drain = undefined;
    if (!drain) return;
    this.run.scheduler.after(0, this, () => {
      drain().then(
        () => this.crash(),
        (error) => this.#excuse(error, () => this.crash()),
      );
    });
  }

  /** SIGHUP. */
  reload(): void {
    this.run.scheduler.after(0, this, () => void this.#reload?.());
  }

  async #start(): Promise<void> {
    const { run, id, restored } = this;
    const { embedded } = run.plan;
    const plugins = pluginsFor(run, this);
    const revisions = new WeakMap<Config, number>();
    const readConfig = async () => {
      const { revision } = run.config;
      const config = await parseConfig(run.config.read(), plugins);
      revisions.set(config, revision);
      return config;
    };
    const clock = { now: () => EPOCH + run.scheduler.now + this.skewMs };
    const runtime = { clock, random: run.dice.next, log: this.#logger({}) };
    const config = await readConfig();
    const adapters = await openAdapters(config, runtime, { keys: true });

    // A limit on the wait would be timed by the real clock.
    const turns = new Turns(embedded ? 1 : Infinity);
    const database = new Database(poolFor(run, this), embedded, { turns });
    const wakeups = new Wakeups();
    await wakeups.connect(database);
    const host = {
      id,
      role: 'all' as const,
      runtime,
      database,
      wakeups,
      sagas: new SagaEngine(async ({ deps, options }) => new SagaRunner(run, this, deps, options)),
      newLoops: () => new MeteredLoops(runtime.log, (job) => this.#metered(job)),
      createPoster: () => run.receiver.posterFor(this),
    };
    let first: Services | undefined;
    const use = (services: Services, taken: Config) => {
      // Requests are taken only once the start has got through.
      if (this.services) this.services = services;
      first = services;
      this.revision = revisions.get(taken);
    };
    const stops = new Stops(runtime.log);
    this.#reload = await startProcess(host, config, adapters, {
      api: { use, pause: async () => {}, resume() {} },
      stops,
      restored,
      readConfig,
      retrying: (step) => step(),
    });
    this.restored = false;
    this.services = first;
    this.#drain = () => stops.run();
  }

  #metered(job: Job): Job {
    const { run } = this;
    let idle = { since: 0, steps: 0, progress: 0 };
    const step = async () => {
      const { now } = run.scheduler;
      const { progress } = run.checker;
      if (now - idle.since > 1000 || progress !== idle.progress) {
        idle = { since: now, steps: 0, progress };
      }
      const delayMs = await job.step().catch((error) => {
        this.#excuse(error, () => {});
        throw error;
      });
      if (++idle.steps > MAX_IDLE_STEPS * run.plan.load)
        run.fail('hot loop', `${this.id} ${job.name}`);
      return delayMs && job.name.startsWith('webhook')
        ? Math.max(delayMs, WEBHOOK_POLL_MS)
        : delayMs;
    };
    return { name: job.name, alarm: job.alarm, step };
  }

  /** The database may fail a step. Nothing else may. */
  #excuse(error: Error, carryOn: () => void): void {
    if (databaseErrorIn(error) || error.name === 'BackendError') carryOn();
    else {
      const known = error.message.startsWith('Broken invariant');
      const detail = `${this.id}: ${error.stack?.split('\n', 3).join()}`;
      this.run.fail(known ? 'an invariant broke' : 'unexpected error', detail);
    }
  }

  #logger(bound: object): Logger {
    const write = (fields: object, message: string) => {
      const line = `${this.id} ${message} ${JSON.stringify({ ...bound, ...fields })}`;
      if (line.includes(SIGNED)) this.run.fail('secret in the log', line);
      // Whatever else was thrown is logged with its place, wherever it was caught.
      if ('at' in fields) this.run.fail('unexpected error', line);
      this.run.note(line);
    };
    const child = (fields: object) => this.#logger({ ...bound, ...fields });
    return { debug() {}, info: write, warn: write, error: write, child };
  }
}

class MeteredLoops extends Loops {
  constructor(
    log: Logger,
    private readonly meter: (job: Job) => Job,
  ) {
    super(log);
  }

  override start(job: Job): void {
    super.start(this.meter(job));
  }
}
