import { type BatchSettings, isBatchable } from '../../core/batch.ts';
import { timeLeft } from '../../core/time.ts';
import type { Withdrawal } from './withdrawal.ts';

/** Withdrawals that stay in the queue for others to join them, and for how much longer. */
export interface Gathering {
  ids: ReadonlySet<string>;
  ms: number;
}

export const NOT_GATHERING: Gathering = { ids: new Set(), ms: Number.POSITIVE_INFINITY };

/** Full batches go at once. The rest wait, until the oldest of them has been due for `waitMs`. */
export function gather(
  withdrawals: readonly Withdrawal[],
  batch: BatchSettings | null,
  now: number,
): Gathering {
  if (!batch?.waitMs) return NOT_GATHERING;
  // One that names its lane is the house's own, and may be urgent.
  const batchable = withdrawals.filter(
    (one) => isBatchable(one, batch) && one.sourceLaneId === undefined,
  );
  const rest = batchable.slice(batchable.length - (batchable.length % batch.size));
  const ms = Math.min(...rest.map(({ dueAt }) => timeLeft(batch.waitMs, dueAt, now)));
  return ms > 0 ? { ids: new Set(rest.map(({ id }) => id)), ms } : NOT_GATHERING;
}
