import { BackendError, type Reason, reasonOf } from '../../../core/errors.ts';
import { databaseErrorIn, describeError } from '../../../db/errors.ts';
import { beginStep, saveStepError } from '../../queries/sagas.ts';
import { RETRIES } from '../retries.ts';
import type { StepName, StepResults } from '../saga.ts';
import { confirm } from './confirm.ts';
import type { StepDependencies } from './dependencies.ts';
import * as refundSteps from './refund.ts';
import * as screeningSteps from './screening.ts';

export const STEPS: {
  [Name in StepName]: (deps: StepDependencies, id: string) => Promise<StepResults[Name]>;
} = {
  confirm,
  ...screeningSteps,
  ...refundSteps,
};

/**
 * One try of a step, with its progress stored for the API. It throws only a `BackendError`, whose
 * message is safe in an engine's history.
 */
export async function tryStep<Name extends StepName>(
  deps: StepDependencies,
  name: Name,
  id: string,
): Promise<StepResults[Name]> {
  const { database, clock, log } = deps.context;
  try {
    const wasFailing = await beginStep(database, id, name, clock.now());
    const answer = await withTimeout(RETRIES[name].timeoutMs, STEPS[name](deps, id));
    if (wasFailing) await saveStepError(database, id, null);
    return answer;
  } catch (error) {
    const reason = failureOf(error);
    log.warn({ saga: id, step: name, ...describeError(error) }, 'a saga step failed');
    // If the database is what failed, the log line is the only record.
    await saveStepError(database, id, reason).catch(() => {});
    throw new BackendError(reason.code, reason.message);
  }
}

function failureOf(error: unknown): Reason {
  if (!databaseErrorIn(error)) return reasonOf(error);
  return { code: 'database_unavailable', message: 'The database failed' };
}

async function withTimeout<Result>(ms: number, work: Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new BackendError('timeout', `No answer in ${ms} ms`)), ms);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
