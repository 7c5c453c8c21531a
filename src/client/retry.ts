export interface RetryOptions {
  /** How many times a call is repeated after its first try. 5 by default. */
  retries?: number;
  /** For each try. 30,000 by default. */
  timeoutMs?: number;
  fetch?: (request: Request) => Promise<Response>;
}

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 10_000;
const RESULT_UNKNOWN = [500, 502, 503, 504];

/** These carry a `requestId` or store nothing, so Sluice acts once however often they arrive. */
const IDEMPOTENT = /\/v1\/(withdrawals(\/batch)?(\/preview)?|credits|debits|deposits|transfers)$/;

/**
 * A `fetch` that repeats a call only where that cannot act twice. A boost whose reply was lost, for
 * one, is not repeated: the second would raise the fee again.
 */
export function retrying(options: RetryOptions): (request: Request) => Promise<Response> {
  const { retries = 5, timeoutMs = 30_000, fetch: send = (request) => fetch(request) } = options;

  /** The limit is on the wait for a reply to start, so a long download is not cut off. */
  async function tryOnce(request: Request): Promise<Response> {
    const limit = new AbortController();
    const late = new DOMException(`No reply within ${timeoutMs} ms`, 'TimeoutError');
    const timer = setTimeout(() => limit.abort(late), timeoutMs);
    const signal = AbortSignal.any([request.signal, limit.signal]);
    return send(new Request(request.clone(), { signal })).finally(() => clearTimeout(timer));
  }

  return async (request) => {
    const idempotent = request.method === 'GET' || IDEMPOTENT.test(new URL(request.url).pathname);
    for (let tries = 0; tries < retries; tries += 1) {
      const response = await tryOnce(request).catch((error: unknown) => {
        if (!idempotent || request.signal.aborted) throw error;
        return undefined;
      });
      if (response && !isWorthRepeating(response.status, idempotent)) return response;
      await response?.body?.cancel().catch(() => {});
      await pause(pauseMs(tries, response), request.signal);
    }
    return tryOnce(request);
  };
}

/** A 429 is turned away before anything is done. */
function isWorthRepeating(status: number, idempotent: boolean): boolean {
  return status === 429 || (idempotent && RESULT_UNKNOWN.includes(status));
}

function pauseMs(tries: number, response: Response | undefined): number {
  const askedMs = Number(response?.headers.get('retry-after')) * 1000 || 0;
  const backoffMs = FIRST_PAUSE_MS * 2 ** tries * (0.5 + Math.random() / 2);
  return Math.min(Math.max(askedMs, backoffMs), LONGEST_PAUSE_MS);
}

/** Ends early on an abort, which the next try then reports. */
function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal.addEventListener('abort', end);
  });
}
