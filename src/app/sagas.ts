import { createRequire } from 'node:module';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../config/index.ts';
import type { Session } from '../db/database.ts';
import type { SagasConfig } from '../deposits/config.ts';
import { countOpenSagas } from '../deposits/queries/sagas.ts';
import type { Runner, RunnerOptions } from '../deposits/sagas/runner.ts';
import type { StepDependencies } from '../deposits/sagas/steps/dependencies.ts';

const TEMPORAL_SDK = ['activity', 'client', 'worker', 'workflow'].map(
  (one) => `@temporalio/${one}`,
);

/** A saga can be carried on only where its history is. */
export function engineOf(sagas: SagasConfig): string {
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

export async function refuseOrphanedSagas(session: Session, config: Config): Promise<void> {
  for (const { engine, count } of await countOpenSagas(session)) {
    if (!config.deposits) {
      throw config.errorAt(['deposits'], `cannot be left out with sagas in flight (${count})`);
    }
    if (engine !== null && engine !== engineOf(config.sagas)) {
      const message = `cannot change with sagas in flight: ${count} must end on ${engine} first`;
      throw config.errorAt(['sagas'], message);
    }
  }
}

interface Setup {
  sagas: SagasConfig;
  deps: StepDependencies;
  options: RunnerOptions;
}

/** The process's workflow engine. It outlives a config, since DBOS is global to a process. */
export class SagaEngine {
  #open: (Setup & { runner: Promise<Runner> }) | undefined;

  constructor(private readonly open = openRunner) {}

  /** Sagas that are running take their next steps with these. */
  update({ deps, options }: Setup): void {
    if (!this.#open) return;
    Object.assign(this.#open.deps, deps);
    Object.assign(this.#open.options, options);
  }

  /** Opens it, unless it is open with the same settings. */
  async runner(setup: Setup): Promise<Runner> {
    if (!isDeepStrictEqual(this.#open?.sagas, setup.sagas)) await this.close();
    if (!this.#open) {
      const own = { sagas: setup.sagas, deps: { ...setup.deps }, options: { ...setup.options } };
      this.#open = { ...own, runner: this.open(own) };
      this.#open.runner.catch(() => {
        this.#open = undefined;
      });
    }
    return this.#open.runner;
  }

  async close(): Promise<void> {
    const runner = await this.#open?.runner.catch(() => undefined);
    this.#open = undefined;
    await runner?.stop();
  }
}

async function openRunner({ sagas, deps, options }: Setup): Promise<Runner> {
  return sagas.engine === 'dbos'
    ? (await import('../deposits/sagas/dbos.ts')).openDbos(deps, options)
    : (await import('../deposits/sagas/temporal/runner.ts')).openTemporal(deps, sagas, options);
}
