import { useEffect, useState } from 'react';
import { api, unwrap } from './api.ts';
import { cache } from './cache.ts';

const POLL_MS = 1000;
/** Balances and ages change with no event. */
const QUIET_REFRESH_MS = 5000;
/** The slower the reads, the longer the pause, so that a console adds little to a gateway's load. */
const PAUSE_PER_READ = 4;
const LONGEST_PAUSE_MS = 15_000;

/** Reads again all that is on the screen, except what its own `staleTime` says is fresh. */
export function refresh(): Promise<void> {
  return cache.refetchQueries({ type: 'active', stale: true });
}

/** Follows the event log, and refreshes when it grows. False while Sluice does not answer. */
export function useLive(): boolean {
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    let cursor: string | undefined;
    let refreshedAt = Date.now();
    let stopped = false;

    async function poll(): Promise<void> {
      const read = (from: string) =>
        unwrap(api.GET('/v1/events', { params: { query: { cursor: from, limit: 1 } } }));
      const quiet = cursor !== undefined && (await read(cursor)).data.length === 0;
      if (quiet && Date.now() - refreshedAt < QUIET_REFRESH_MS) return;
      // Skipping to the end comes first, so that what happens during the refresh causes another.
      cursor = (await read('now')).nextCursor;
      await refresh();
      refreshedAt = Date.now();
    }

    async function follow(): Promise<void> {
      for (let pauseMs = POLL_MS; ; ) {
        await new Promise((resolve) => setTimeout(resolve, pauseMs));
        if (stopped) return;
        if (document.hidden) continue;
        const startedAt = Date.now();
        try {
          await poll();
          setConnected(true);
          const earnedMs = (Date.now() - startedAt) * PAUSE_PER_READ;
          pauseMs = Math.min(LONGEST_PAUSE_MS, Math.max(POLL_MS, earnedMs));
        } catch {
          setConnected(false);
          cursor = undefined;
          pauseMs = POLL_MS;
        }
      }
    }

    void follow();
    return () => {
      stopped = true;
    };
  }, []);

  return connected;
}
