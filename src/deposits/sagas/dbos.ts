import { setTimeout as sleep } from 'node:timers/promises';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { BackendError } from '../../core/errors.ts';
import type { Logger } from '../../core/runtime.ts';
import { describeError } from '../../db/errors.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { endedWorkflows, orphanedWorkflows, workflowIdOf } from '../queries/dbos.ts';
import { beginNextRun, findSagas, type StoredSaga } from '../queries/sagas.ts';
import { refundSaga } from './refund.ts';
import { RETRIES } from './retries.ts';
import { inputOf, type Runner, type RunnerOptions } from './runner.ts';
import {
  ContinueAsNew,
  type Saga,
  type SagaInput,
  type StepName,
  type StepResults,
} from './saga.ts';
import { screeningSaga } from './screening.ts';
import type { StepDependencies } from './steps/dependencies.ts';
import { tryStep } from './steps/steps.ts';

const SIGNAL = 'wake';
/** Fixed, because DBOS resumes only the workflows of its own version. */
const VERSION = 'sagas-1';
/** The embedded database cannot notify, so waiting sagas poll for signals, and share this rate. */
const SIGNAL_POLLS_PER_SECOND = 20;
const MIN_SIGNAL_POLL_MS = 200;

type Workflow = (input: SagaInput, run: number) => Promise<void>;

/** DBOS is global to a process, so there can be one of these at a time. */
export async function openDbos(deps: StepDependencies, options: RunnerOptions): Promise<Runner> {
  if (process.env.DBOS__CLOUD === 'true') {
    throw new BackendError('sagas_unavailable', 'Unset DBOS__CLOUD: it makes DBOS call its vendor');
  }
  if (DBOS.isInitialized()) {
    throw new BackendError('sagas_unavailable', 'Another gateway in this process is using DBOS');
  }
  const { database, log } = deps.context;
  const runner = new DbosRunner(deps, options);
  DBOS.setConfig({
    name: 'sluice',
    applicationVersion: VERSION,
    executorID: options.workerId,
    systemDatabasePool: database.sessionPool,
    useListenNotify: !database.exclusive,
    enableOTLP: false,
    logger: loggerFor(log),
  });
  try {
    await DBOS.launch();
  } catch (error) {
    await runner.stop();
    throw error;
  }
  return runner;
}

class DbosRunner implements Runner {
  readonly #deps: StepDependencies;
  readonly #options: RunnerOptions;
  readonly #workflows: Record<StoredSaga['kind'], Workflow>;
  readonly #tries = new Set<Promise<unknown>>();
  #waiting = 0;
  #stopped = false;

  constructor(deps: StepDependencies, options: RunnerOptions) {
    this.#deps = deps;
    this.#options = options;
    this.#workflows = {
      screening: this.#register('screening', screeningSaga),
      refund: this.#register('refund', refundSaga),
    };
  }

  async dispatch(saga: StoredSaga): Promise<void> {
    const workflowID = workflowIdOf(saga);
    const start = DBOS.startWorkflow(this.#workflows[saga.kind], { workflowID });
    await start(inputOf(saga, this.#options), saga.run);
    if (saga.wake) await DBOS.send(workflowID, true, SIGNAL);
  }

  /** DBOS neither moves a dead process's workflows nor deletes a history by itself. */
  async maintain(): Promise<void> {
    const { database, clock, log } = this.#deps.context;
    const orphans = await orphanedWorkflows(database, this.#options.workerId, database.exclusive);
    if (orphans.length > 0) {
      log.info({ sagas: orphans.length }, 'taking over the sagas of a process that has gone');
      await DBOS.resumeWorkflows(orphans);
    }

    const ended = await endedWorkflows(database);
    if (ended.length === 0) return;
    const ids = ended.map((workflowId) => workflowId.replace(/\..*/, ''));
    for (const saga of await findSagas(database, ids)) {
      // Its workflow failed, perhaps on another release's history. Its steps are safe to repeat.
      const broke = saga.endedAt === null && ended.includes(workflowIdOf(saga));
      if (broke) await beginNextRun(database, saga, clock.now());
    }
    await DBOS.deleteWorkflows(ended);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.allSettled(this.#tries);
    await DBOS.shutdown({ deregister: true });
  }

  #register(name: string, body: (saga: Saga) => Promise<void>): Workflow {
    const workflow: Workflow = async (input, run) => {
      try {
        await body({
          ...input,
          step: (step) =>
            this.#unlessStopped(() =>
              DBOS.runStep(() => this.#retryUntilAnswered(step, input.id), { name: step }),
            ),
          sleep: (ms) => this.#unlessStopped(() => DBOS.sleep(ms)),
          waitFor: (ms) => this.#unlessStopped(() => this.#waitFor(ms)),
        });
      } catch (error) {
        if (!(error instanceof ContinueAsNew)) throw error;
        const { database, clock, wakeups } = this.#deps.context;
        await beginNextRun(database, { id: input.id, run, resumeAt: error.resumeAt }, clock.now());
        wakeups.announceLocally(TOPICS.sagas);
      }
    };
    return DBOS.registerWorkflow(workflow, { name });
  }

  /** DBOS's own retries run out, and cannot be given a longest wait. */
  async #retryUntilAnswered<Name extends StepName>(
    name: Name,
    id: string,
  ): Promise<StepResults[Name]> {
    const { firstMs, maxMs } = RETRIES[name];
    for (let waitMs = firstMs; ; waitMs = Math.min(waitMs * 2, maxMs)) {
      await this.#haltIfStopped();
      const attempt = tryStep(this.#deps, name, id);
      this.#tries.add(attempt);
      const answer = await attempt.catch(() => null);
      this.#tries.delete(attempt);
      if (answer !== null) return answer;
      await sleep(waitMs, undefined, { ref: false });
    }
  }

  async #waitFor(ms: number): Promise<void> {
    this.#waiting += 1;
    const pollMs = Math.max(MIN_SIGNAL_POLL_MS, (1000 * this.#waiting) / SIGNAL_POLLS_PER_SECOND);
    const pollingIntervalMs = this.#deps.context.database.exclusive ? pollMs : undefined;
    try {
      await DBOS.recv(SIGNAL, { timeoutSeconds: ms / 1000, pollingIntervalMs });
    } finally {
      this.#waiting -= 1;
    }
  }

  /** After a stop, DBOS would store whatever a workflow threw as its result, so it hangs instead. */
  async #unlessStopped<Result>(call: () => Promise<Result>): Promise<Result> {
    await this.#haltIfStopped();
    return call().finally(() => this.#haltIfStopped());
  }

  async #haltIfStopped(): Promise<void> {
    if (this.#stopped) await new Promise(() => {});
  }
}

/** DBOS's notices name the database's URL, so they are dropped. */
function loggerFor(log: Logger): NonNullable<Parameters<typeof DBOS.setConfig>[0]['logger']> {
  const ignore = (): void => {};
  return {
    debug: ignore,
    info: ignore,
    warn: (entry) => log.debug({ entry: String(entry).slice(0, 200) }, 'DBOS warned'),
    error: (error) => log.warn(error instanceof Error ? describeError(error) : {}, 'DBOS failed'),
  };
}
