/**
 * Whether a wait of `ms` that began at `since` is over. A beginning that far in the future ends it
 * too: the clock was set back, or another process's is ahead, and waiting that out could take hours.
 */
export function hasElapsed(ms: number, since: number, now: number): boolean {
  return Math.abs(now - since) >= ms;
}

/** What remains of such a wait. */
export function timeLeft(ms: number, since: number, now: number): number {
  return hasElapsed(ms, since, now) ? 0 : since + ms - now;
}
