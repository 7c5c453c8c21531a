import {
  condition,
  continueAsNew,
  defineSignal,
  scheduleActivity,
  setHandler,
  sleep,
} from '@temporalio/workflow';
import { refundSaga } from '../refund.ts';
import { RETRIES } from '../retries.ts';
import { ContinueAsNew, type Saga, type SagaInput } from '../saga.ts';
import { screeningSaga } from '../screening.ts';

export interface WorkflowInput extends SagaInput {
  /** A step whose worker has been silent for this long is given to another. */
  leaseMs: number;
}

async function run(body: (saga: Saga) => Promise<void>, input: WorkflowInput): Promise<void> {
  let woken = false;
  setHandler(defineSignal('wake'), () => {
    woken = true;
  });
  try {
    await body({
      ...input,
      sleep,
      step(name) {
        const { firstMs, maxMs, timeoutMs } = RETRIES[name];
        return scheduleActivity(name, [input.id], {
          retry: { initialInterval: firstMs, maximumInterval: maxMs, backoffCoefficient: 2 },
          // The step's own timeout comes first, and is the one that the API shows.
          startToCloseTimeout: 2 * timeoutMs,
          heartbeatTimeout: input.leaseMs,
        });
      },
      async waitFor(ms) {
        await condition(() => woken, ms);
        woken = false;
      },
    });
  } catch (error) {
    if (!(error instanceof ContinueAsNew)) throw error;
    await continueAsNew({ ...input, resumeAt: error.resumeAt });
  }
}

export function screening(input: WorkflowInput): Promise<void> {
  return run(screeningSaga, input);
}

export function refund(input: WorkflowInput): Promise<void> {
  return run(refundSaga, input);
}
