import type { Balances } from '../../core/deposit.ts';
import { BackendError, type Reason, reasonOf } from '../../core/errors.ts';
import type { Screening } from '../../core/screening.ts';
import { type Context, describe } from '../../engine/context.ts';
import type { Directory } from '../../engine/directory.ts';
import type { Intake } from '../../engine/intake/intake.ts';
import { storeErrorIn } from '../../store/database.ts';
import { beginStep, endStep } from '../../store/sagas.ts';
import { RETRIES } from '../retries.ts';
import type { Answers, StepName } from '../saga.ts';
import * as refundSteps from './refund.ts';
import * as screeningSteps from './screening.ts';

/** What the steps work with. */
export interface Tools {
  context: Context;
  directory: Directory;
  intake: Intake;
  screening: Screening;
  balances: Balances;
}

export const STEPS: { [Name in StepName]: (tools: Tools, id: string) => Promise<Answers[Name]> } = {
  ...screeningSteps,
  ...refundSteps,
};

/**
 * One try of a step, with its progress stored for the API. It throws only a `BackendError`, whose
 * message is safe in an engine's history.
 */
export async function tryStep<Name extends StepName>(
  tools: Tools,
  name: Name,
  id: string,
): Promise<Answers[Name]> {
  const { database, clock, log } = tools.context;
  try {
    await beginStep(database, id, name, clock.now());
    const answer = await within(RETRIES[name].timeoutMs, STEPS[name](tools, id));
    await endStep(database, id, null);
    return answer;
  } catch (error) {
    const reason = failureOf(error);
    log.warn({ saga: id, step: name, ...describe(error) }, 'a saga step failed');
    // If the database is what failed, the log line has to do.
    await endStep(database, id, reason).catch(() => {});
    throw new BackendError(reason.code, reason.message);
  }
}

function failureOf(error: unknown): Reason {
  if (!storeErrorIn(error)) return reasonOf(error);
  return { code: 'database_unavailable', message: 'The database failed' };
}

async function within<Result>(ms: number, work: Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new BackendError('timeout', `No answer in ${ms} ms`)), ms);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
