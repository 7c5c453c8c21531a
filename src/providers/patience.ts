import type { Json } from '../core/json.ts';
import type { Observation } from '../core/sender.ts';

/** Doubts that a lagging node, or a replacement that is not listed yet, would explain. */
const PASSING_DOUBTS = ['provider_failed', 'provider_unconfirmed'];

/** Shows such a doubt as `pending` until it has lasted, so that nobody is woken for a lag. */
export function withPatience(
  observation: Observation,
  data: Json,
  now: number,
  patienceMs: number,
): Observation {
  const [verdict] = observation.verdicts?.values() ?? [];
  if (verdict?.kind !== 'unclear' || !PASSING_DOUBTS.includes(verdict.reason.code)) {
    return data === null ? observation : { ...observation, data: null };
  }
  const { doubtedAt } = (data as { doubtedAt: number } | null) ?? { doubtedAt: now };
  if (now - doubtedAt >= patienceMs) return observation;
  const { attempts } = observation;
  return {
    progress: 'pending',
    reason: verdict.reason,
    ...(attempts && { attempts }),
    ...(data === null && { data: { doubtedAt } }),
  };
}
