import { Alarm } from '../../../src/db/job.ts';
import { workflowIdOf } from '../../../src/deposits/queries/dbos.ts';
import { beginNextRun, findSagas, type StoredSaga } from '../../../src/deposits/queries/sagas.ts';
import { refundSaga } from '../../../src/deposits/sagas/refund.ts';
import { RETRIES } from '../../../src/deposits/sagas/retries.ts';
import { inputOf, type Runner, type RunnerOptions } from '../../../src/deposits/sagas/runner.ts';
import {
  ContinueAsNew,
  type SagaInput,
  type StepName,
  type StepResults,
} from '../../../src/deposits/sagas/saga.ts';
import { screeningSaga } from '../../../src/deposits/sagas/screening.ts';
import type { StepDependencies } from '../../../src/deposits/sagas/steps/dependencies.ts';
import { tryStep } from '../../../src/deposits/sagas/steps/steps.ts';
import type { Process } from '../machine/process.ts';
import type { Run } from '../run.ts';

/** What a workflow engine stores. It lives beside Sluice's tables, and is restored with them. */
export interface Workflow {
  kind: StoredSaga['kind'];
  input: SagaInput;
  run: number;
  /** The answers of its steps so far. */
  history: string[];
  ended: boolean;
  /** Where it is running, and how it is signalled there. */
  executor?: { process: Process; signal: Alarm };
}

/**
 * Stands in for DBOS and Temporal, with their promises and no more: a saga is replayed from its
 * history when its process has gone or frozen, so any step may run twice, and twice at once.
 */
export class SagaRunner implements Runner {
  #stopped = false;

  constructor(
    private readonly run: Run,
    private readonly process: Process,
    private readonly deps: StepDependencies,
    private readonly options: RunnerOptions,
  ) {}

  async dispatch(saga: StoredSaga): Promise<void> {
    const known = this.run.workflows.get(workflowIdOf(saga));
    if (known) {
      const { process, signal } = known.executor ?? {};
      if (saga.wake && process) this.run.scheduler.after(1, process, () => signal?.ring());
      return;
    }
    const input = inputOf(saga, this.options);
    const workflow = { kind: saga.kind, input, run: saga.run, history: [], ended: false };
    this.run.workflows.set(workflowIdOf(saga), workflow);
    void this.#execute(workflow);
  }

  async maintain(): Promise<void> {
    const { workflows, scheduler, plan } = this.run;
    const { database, clock } = this.deps.context;
    for (const workflow of workflows.values()) {
      const { alive = false, frozenUntil = 0 } = workflow.executor?.process ?? {};
      const orphaned = !alive || frozenUntil > scheduler.now + plan.leaseMs;
      if (orphaned && !workflow.ended) void this.#execute(workflow);
    }
    const ended = new Map([...workflows].filter(([, { ended }]) => ended));
    if (ended.size === 0) return;
    const ids = [...ended.values()].map(({ input }) => input.id);
    for (const saga of await findSagas(database, ids)) {
      const broke = saga.endedAt === null && ended.has(workflowIdOf(saga));
      if (broke) await beginNextRun(database, saga, clock.now());
    }
    for (const id of ended.keys()) workflows.delete(id);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
  }

  async #execute(workflow: Workflow): Promise<void> {
    const { kind, input, run, history } = workflow;
    const signal = new Alarm();
    workflow.executor = { process: this.process, signal };
    let place = 0;
    const pause = async (ms: number, alarm: Alarm) => {
      if (place >= history.length) await alarm.wait(ms);
    };
    try {
      await (kind === 'screening' ? screeningSaga : refundSaga)({
        ...input,
        step: async <Name extends StepName>(name: Name) => {
          if (place >= history.length) {
            const answer = await this.#answer(name, input.id);
            history[place] ??= answer;
          }
          return history[place++] as StepResults[Name];
        },
        sleep: (ms) => pause(ms, new Alarm()),
        waitFor: (ms) => pause(ms, signal),
      });
    } catch (error) {
      if (!(error instanceof ContinueAsNew)) return this.run.fail('unexpected error', `${error}`);
      const { database, clock } = this.deps.context;
      const next = { id: input.id, run, resumeAt: error.resumeAt };
      await beginNextRun(database, next, clock.now()).catch(() => {});
    }
    workflow.ended = true;
  }

  async #answer(name: StepName, id: string): Promise<string> {
    const { firstMs, maxMs } = RETRIES[name];
    for (let waitMs = firstMs; ; waitMs = Math.min(waitMs * 2, maxMs)) {
      if (this.#stopped) await new Promise(() => {});
      if (this.run.strikes('step run twice')) tryStep(this.deps, name, id).catch(() => {});
      const answer = await tryStep(this.deps, name, id).catch(() => null);
      if (answer !== null) return answer;
      await this.run.scheduler.sleep(waitMs, this.process);
    }
  }
}
