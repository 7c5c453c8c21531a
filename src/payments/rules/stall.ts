import { hasElapsed } from '../../core/time.ts';
import type { Condition } from './lane.ts';
import type { SlotUpdate } from './slot-update.ts';

/**
 * A slot that expires stops holding up its lane, but shows no recovery. So a lane whose slots only
 * lapse is stalled, until one of them lands.
 */
export function conditionAfter(
  condition: Condition,
  updates: readonly SlotUpdate[],
  stuckAfterMs: number,
  now: number,
): Condition {
  if (updates.some(hasLanded)) {
    return { ...condition, landedAt: now, lapsedSince: undefined, stalled: undefined };
  }
  const { landedAt = 0, lapsedSince = Number.POSITIVE_INFINITY } = condition;
  const waits = updates.filter(hasLapsed).map(({ slot }) => slot.waitingSince);
  // One that others have overtaken says nothing about the lane.
  const telling = waits.filter((since) => since >= landedAt);
  if (telling.length === 0) return condition;
  const since = Math.min(lapsedSince, ...telling);
  return { ...condition, lapsedSince: since, stalled: hasElapsed(stuckAfterMs, since, now) };
}

function hasLanded({ slot, changes, ending }: SlotUpdate): boolean {
  const paid = changes.some(({ withdrawal }) => withdrawal.status === 'FINALIZED');
  return paid || slot.progress === 'included' || ending?.proof.key !== undefined;
}

function hasLapsed({ changes, ending }: SlotUpdate): boolean {
  return ending !== null && changes.some(({ passed }) => passed.includes('FAILED_RETRYABLE'));
}
