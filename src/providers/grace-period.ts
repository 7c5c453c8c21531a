import type { Observation } from '../core/sender.ts';

/** Doubts that a lagging node, or a replacement that is not listed yet, would explain. */
const TRANSIENT_REASONS = ['provider_failed', 'provider_unconfirmed'];

/** Shows such a doubt as `pending` until it has lasted, so that nobody is woken for a lag. */
export function withGracePeriod(
  observation: Observation,
  { doubtedAt, now, graceMs }: { doubtedAt: number; now: number; graceMs: number },
): { observation: Observation; doubtedAt?: number } {
  const [verdict] = observation.verdicts?.values() ?? [];
  if (verdict?.kind !== 'unclear' || !TRANSIENT_REASONS.includes(verdict.reason.code)) {
    return { observation };
  }
  if (now - doubtedAt >= graceMs) return { observation, doubtedAt };
  const { attempts } = observation;
  const pending = { progress: 'pending', reason: verdict.reason } as const;
  return { observation: { ...pending, ...(attempts && { attempts }) }, doubtedAt };
}
