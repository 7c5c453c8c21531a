import { BackendError } from '../../core/errors.ts';

/**
 * The endpoint itself failed: no answer, an HTTP error, a refusal of the caller, or nonsense. An
 * answer about a transaction is never one. The message must not hold the URL, which may be a key.
 */
export class EndpointFailure extends BackendError {
  constructor(
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super('endpoint_unavailable', message);
  }
}

/** The connection broke, or a proxy lost the node's answer: quick to see, and often a one-off. */
export class LostReply extends EndpointFailure {}

export class TimedOut extends EndpointFailure {}

export class ReplyTooLarge extends EndpointFailure {}

/** The key is wrong, or the plan is used up or unpaid. Waiting is unlikely to help. */
export class AccessDenied extends EndpointFailure {}

/** The call waited too long for its turn and was never made. That is no fault of the endpoint. */
export class QueueTimeout extends EndpointFailure {}

/** What an HTTP status other than 200 says about an endpoint. */
export function httpFailure(status: number, waitMs?: number): EndpointFailure {
  const message = `HTTP ${status}`;
  if ([401, 402, 403].includes(status)) return new AccessDenied(message, waitMs);
  const lost = (status === 502 || status === 504) && waitMs === undefined;
  return lost ? new LostReply(message) : new EndpointFailure(message, waitMs);
}

/** A Retry-After header, given in seconds or as a date. */
export function retryAfterMs(header: string | null | undefined, now: number): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
