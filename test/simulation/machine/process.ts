import type { EventEmitter } from 'node:events';
import type { Logger } from '../../../src/core/runtime.ts';
import type { Context } from '../../../src/engine/context.ts';
import { Directory } from '../../../src/engine/directory.ts';
import { Intake } from '../../../src/engine/intake/intake.ts';
import { type Job, Loops } from '../../../src/engine/job.ts';
import { Worker } from '../../../src/engine/worker.ts';
import { Cues } from '../../../src/store/cues.ts';
import { Database, storeErrorIn } from '../../../src/store/database.ts';
import { beginRecoveryEverywhere, registerLanes } from '../../../src/store/registry.ts';
import { openBackends } from '../backends/open.ts';
import type { Run } from '../run.ts';
import { SIGNED } from '../world/network.ts';
import { poolFor } from './pool.ts';
import { NAMESPACE } from './postgres.ts';
import type { Actor } from './scheduler.ts';
import { EPOCH } from './server.ts';

const CALL_TIMEOUT_MS = 8000;
/** A job that takes this many steps in a second, with no request and no commit to prompt it, is spinning. */
const MAX_IDLE_STEPS = 25;

export interface Services {
  context: Context;
  intake: Intake;
}

/** One run of the gateway: the real engine and store, wired as `sluice serve` wires them. */
export class Process implements Actor {
  alive = true;
  frozenUntil = 0;
  skewMs = 0;
  services: Services | undefined;
  readonly listeners = new Set<EventEmitter>();

  #drain: (() => Promise<void>) | undefined;

  constructor(
    private readonly run: Run,
    readonly id: string,
    /** It is started with the flag again until one start has got through. */
    private restored: boolean,
  ) {
    run.scheduler.after(0, this, () => {
      this.#start().catch((error) => this.#excuse(error, () => this.crash()));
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

  async #start(): Promise<void> {
    const { run } = this;
    const { leaseMs, embedded, balances } = run.plan;
    const { chains, wallets } = openBackends(run, this);
    // Any patience but none or all of it would be timed by the real clock.
    const database = new Database(poolFor(run, this), embedded, embedded ? Infinity : 0);
    const lanes = await registerLanes(database, wallets);
    if (this.restored) await beginRecoveryEverywhere(database);
    this.restored = false;
    const cues = new Cues();
    await cues.connect(database);

    const clock = { now: () => EPOCH + run.scheduler.now + this.skewMs };
    const runtime = { clock, random: run.dice.next, log: this.#logger({}) };
    const context: Context = { ...runtime, database, cues, namespace: NAMESPACE, chains };
    const intake = new Intake(context, new Directory(context), { balances, backlog: 100_000 });
    const loops = new Loops(context.log);
    const host = { start: (job: Job) => loops.start(this.#metered(job)) };
    const worker = new Worker(context, host, { id: this.id, leaseMs, wallets: lanes });
    worker.start();
    this.services = { context, intake };
    this.#drain = () => loops.stop().then(() => worker.resign());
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
      if (++idle.steps > MAX_IDLE_STEPS) run.fail('hot loop', `${this.id} ${job.name}`);
      return delayMs;
    };
    return { name: job.name, alarm: job.alarm, step };
  }

  /** The database may fail a step. Nothing else may. */
  #excuse(error: Error, carryOn: () => void): void {
    if (storeErrorIn(error) || error.name === 'BackendError') carryOn();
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
      this.run.note(line);
    };
    const child = (fields: object) => this.#logger({ ...bound, ...fields });
    return { debug() {}, info: write, warn: write, error: write, child };
  }
}
