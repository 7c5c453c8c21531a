import type { Outcome } from '../../core/status.ts';

const RETRY_FOR_MS = 3 * 86_400_000;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 3_600_000;
const MAX_PROBE_MS = 30_000;

/** Somewhere that events are sent. Its URL and its secrets are credentials. */
export interface Receiver {
  /** Its place in the event log is stored under this. */
  name: string;
  url: string;
  /** Each delivery is signed with all of them, so a receiver can change secrets at its own pace. */
  secrets: Uint8Array[];
  /** Exact types, or prefixes such as `lane.*`. Null takes all. */
  types: string[] | null;
  /** Of a withdrawal's events, only those with these outcomes. Null takes all. */
  outcomes: Outcome[] | null;
  timeoutMs: number;
  concurrency: number;
}

/** A receiver without its credentials. */
export type Subscription = Pick<Receiver, 'name' | 'types' | 'outcomes'>;

export function matchesType(pattern: string, type: string): boolean {
  return pattern.endsWith('*') ? type.startsWith(pattern.slice(0, -1)) : pattern === type;
}

export function isSubscribed(
  { types, outcomes }: Pick<Receiver, 'types' | 'outcomes'>,
  { type, data }: { type: string; data: { outcome?: unknown } },
): boolean {
  if (types && !types.some((pattern) => matchesType(pattern, type))) return false;
  return !outcomes || type !== 'withdrawal.updated' || outcomes.includes(data.outcome as Outcome);
}

/** When to try a delivery that has just failed again, or null to give up. `jitter` is in [0, 1). */
export function nextTryAt(
  { tries, firstTriedAt }: { tries: number; firstTriedAt: number },
  now: number,
  jitter: number,
): number | null {
  if (now - firstTriedAt >= RETRY_FOR_MS) return null;
  const delayMs = Math.min(FIRST_RETRY_MS * 1.5 ** (tries - 1), MAX_RETRY_MS);
  return now + Math.ceil(delayMs * (1 - jitter / 5));
}

/** How long to leave alone a receiver that has taken nothing for a while. */
export function probeDelayMs(failingForMs: number): number {
  return Math.min(Math.max(failingForMs / 4, FIRST_RETRY_MS / 4), MAX_PROBE_MS);
}
