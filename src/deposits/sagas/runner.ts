import type { StoredSaga } from '../queries/sagas.ts';
import type { SagaInput, StepName } from './saga.ts';

/** A workflow engine, connected and running this process's share of the sagas. */
export interface Runner {
  /** Makes sure that the saga is running, and signals it if `wake` is set. Safe to repeat. */
  dispatch(saga: StoredSaga): Promise<void>;
  /** Upkeep that the engine does not do by itself. */
  maintain?(): Promise<void>;
  /** Whatever is unfinished is left for another process. */
  stop(): Promise<void>;
}

export interface RunnerOptions {
  /** The name under which this process holds its lease. */
  workerId: string;
  leaseMs: number;
  pollMs: number;
}

export function inputOf({ id, resumeAt }: StoredSaga, { pollMs }: RunnerOptions): SagaInput {
  return { id, resumeAt: resumeAt as StepName | null, pollMs };
}
