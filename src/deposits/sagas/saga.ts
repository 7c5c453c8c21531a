// Temporal runs this file and the two sagas in a sandbox, so they import nothing else.

/** What each step can answer. A step is handed only its saga's id, and is safe to repeat. */
export interface StepResults {
  confirm: 'pending' | 'confirmed' | 'void';
  screenSource: 'pending' | 'passed' | 'flagged';
  credit: 'done';
  quarantine: 'done';

  initialise: 'ready' | 'refused';
  screenDestination: 'pending' | 'passed' | 'flagged';
  refuse: 'done';
  moveAsset: 'done';
  requestWithdrawal: 'pending' | 'done';
  readOutcome: 'pending' | 'paid' | 'not_paid';
  complete: 'done';
  moveBack: 'done';
}

export type StepName = keyof StepResults;

/** All that an engine stores about a saga, besides its steps' answers. */
export interface SagaInput {
  id: string;
  /** The step that an earlier run was polling when it continued as new. */
  resumeAt: StepName | null;
  /** The first wait between two polls. */
  pollMs: number;
}

/** What an engine gives a saga. Each of the three survives a crash. */
export interface Saga extends SagaInput {
  /** Tries by the step's retry policy until it answers. It never throws the step's error. */
  step<Name extends StepName>(name: Name): Promise<StepResults[Name]>;
  sleep(ms: number): Promise<void>;
  /** Returns on a signal, or after `ms`. */
  waitFor(ms: number): Promise<void>;
}

/** Ends a run. The engine follows it with one that has an empty history. */
export class ContinueAsNew extends Error {
  constructor(readonly resumeAt: StepName) {
    super(`continues at ${resumeAt}`);
  }
}

const POLLS_PER_RUN = 25;
const POLLS_PER_DOUBLING = 4;
const MAX_DOUBLINGS = 5;

/**
 * Asks until the answer is no longer `pending`. That answer is not a failure: a step that throws
 * is retried inside `saga.step`, and is not counted here.
 */
export async function poll<Name extends StepName>(
  saga: Saga,
  name: Name,
  pause: 'sleep' | 'waitFor' = 'waitFor',
): Promise<Exclude<StepResults[Name], 'pending'>> {
  const earlier = saga.resumeAt === name ? POLLS_PER_RUN : 0;
  for (let polls = 0; polls < POLLS_PER_RUN; polls += 1) {
    const answer = await saga.step(name);
    if (answer !== 'pending') return answer as Exclude<StepResults[Name], 'pending'>;
    const doublings = Math.min(Math.floor((earlier + polls) / POLLS_PER_DOUBLING), MAX_DOUBLINGS);
    await saga[pause](saga.pollMs * 2 ** doublings);
  }
  throw new ContinueAsNew(name);
}
