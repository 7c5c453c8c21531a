import { type EndpointFailure, QueueTimeout } from './failure.ts';
import { RateLimit } from './rate-limit.ts';

/** `send` is a call that hands over a transaction or a request to pay. */
export type CallKind = 'send' | 'read';

export interface ThrottleSettings {
  /** Null leaves it to be learnt from refusals. */
  requestsPerSecond: number | null;
  /** Requests in flight. */
  concurrency: number;
  /** The longest that a call waits for its turn. */
  timeoutMs: number;
}

/** Leave to make one request. */
export interface Turn {
  /** How many calls it may hold: at least one, and no more than were asked for. */
  readonly calls: number;
  /** Exactly once. `refused` counts the calls that the host turned away for coming too fast. */
  end(refused?: number, retryAfterMs?: number): void;
}

interface Waiter {
  calls: number;
  deadline: number;
  resolve(turn: Turn): void;
  reject(failure: EndpointFailure): void;
}

/** Every request to one host waits its turn here: sends before reads, and each kind in order. */
export class Throttle {
  readonly #settings: ThrottleSettings;
  readonly #limit: RateLimit;
  readonly #queues: Record<CallKind, Waiter[]> = { send: [], read: [] };
  #inFlight = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(settings: ThrottleSettings) {
    this.#settings = settings;
    this.#limit = new RateLimit(settings.requestsPerSecond);
  }

  /** Infinite while no limit is known. */
  get callsPerSecond(): number {
    return this.#limit.perSecond(performance.now());
  }

  /** For how long the host has refused every call. */
  get refusingMs(): number {
    return this.#limit.refusingMs(performance.now());
  }

  turn(kind: CallKind, calls = 1): Promise<Turn> {
    return new Promise((resolve, reject) => {
      const deadline = performance.now() + this.#settings.timeoutMs;
      this.#queues[kind].push({ calls, deadline, resolve, reject });
      this.#admit();
    });
  }

  /** Fails all that wait, so that none of them calls a host that has asked to be left alone. */
  rejectAll(failure: EndpointFailure): void {
    const { send, read } = this.#queues;
    for (const waiter of [...send.splice(0), ...read.splice(0)]) waiter.reject(failure);
    clearTimeout(this.#timer);
  }

  #admit(): void {
    clearTimeout(this.#timer);
    const { send, read } = this.#queues;
    const now = performance.now();
    for (const queue of [send, read]) {
      while (queue[0] && queue[0].deadline <= now) {
        queue.shift()?.reject(new QueueTimeout('More calls are waiting than its limits allow'));
      }
    }
    while (send.length + read.length > 0) {
      const full = this.#inFlight >= this.#settings.concurrency;
      const { calls, waitMs } = full ? { calls: 0, waitMs: Infinity } : this.#limit.allowance(now);
      if (calls === 0) {
        const deadlines = [send[0], read[0]].map((first) => (first?.deadline ?? Infinity) - now);
        this.#timer = setTimeout(() => this.#admit(), Math.ceil(Math.min(waitMs, ...deadlines)));
        return;
      }
      const waiter = (send.shift() ?? read.shift()) as Waiter;
      waiter.resolve(this.#open(Math.min(calls, waiter.calls), now));
    }
  }

  #open(calls: number, now: number): Turn {
    const usage = this.#limit.use(calls, now);
    this.#inFlight += 1;
    const end = (refused = 0, retryAfterMs = 0): void => {
      this.#inFlight -= 1;
      this.#limit.settle(usage, refused, performance.now(), retryAfterMs);
      this.#admit();
    };
    return { calls, end };
  }
}
