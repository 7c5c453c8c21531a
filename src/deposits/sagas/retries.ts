import type { StepName } from './saga.ts';

/**
 * The wait after a failed try doubles from `firstMs` to `maxMs`. No step ever gives up, since
 * nothing may be credited or reversed for want of an answer.
 */
interface RetryPolicy {
  firstMs: number;
  maxMs: number;
  /** A try that takes longer has failed. */
  timeoutMs: number;
}

const DATABASE: RetryPolicy = { firstMs: 250, maxMs: 10_000, timeoutMs: 60_000 };
const CHAIN: RetryPolicy = { firstMs: 1000, maxMs: 30_000, timeoutMs: 120_000 };
const SCREENER: RetryPolicy = { firstMs: 1000, maxMs: 60_000, timeoutMs: 120_000 };

export const RETRIES: Record<StepName, RetryPolicy> = {
  confirm: CHAIN,
  screenSource: SCREENER,
  credit: DATABASE,
  quarantine: DATABASE,
  initialise: DATABASE,
  screenDestination: SCREENER,
  refuse: DATABASE,
  moveAsset: DATABASE,
  requestWithdrawal: { ...DATABASE, maxMs: 60_000 },
  readOutcome: DATABASE,
  complete: DATABASE,
  moveBack: DATABASE,
};
