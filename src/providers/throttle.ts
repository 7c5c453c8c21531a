import { setTimeout as sleep } from 'node:timers/promises';
import { Backoff } from '../chains/kit/backoff.ts';
import { type CallKind, Throttle as HostThrottle, type Turn } from '../chains/kit/throttle.ts';
import { BackendError } from '../core/errors.ts';
import type { Runtime } from '../core/runtime.ts';

const MAX_BACKOFF_MS = 10_000;
const CONCURRENCY = 64;
/** A caller sits out a rest this short. During a longer one it is turned away. */
const SHORT_REST_MS = 1000;
const FAILURES_OF_AN_OUTAGE = 3;
const WORTH_REPEATING = ['provider_unavailable', 'provider_rate_limited'];

/** The provider itself failed, so all calls to it rest. An answer about a request is not one. */
export class ProviderFailure extends BackendError {
  constructor(
    /** Only a timeout or an outage leaves it open whether the call took effect. */
    override readonly code:
      | 'provider_timeout'
      | 'provider_unavailable'
      | 'provider_rate_limited'
      | 'provider_unauthorized'
      | 'provider_busy',
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(code, message);
  }
}

interface ThrottleSettings {
  /** The provider's name in messages. */
  name: string;
  requestsPerMinute: number;
  timeoutMs: number;
}

/** Every call to one provider account passes through here, whichever lane makes it. */
export class Throttle {
  readonly #settings: ThrottleSettings;
  readonly #runtime: Runtime;
  readonly #throttle: HostThrottle;
  readonly #backoff: Backoff;
  /** Where a provider limits each route apart, a 429 rests only the route that met it. */
  readonly #routes = new Map<string, { kind: CallKind; backoff: Backoff }>();

  constructor(settings: ThrottleSettings, runtime: Runtime) {
    const { requestsPerMinute, timeoutMs } = settings;
    const requestsPerSecond = requestsPerMinute / 60;
    this.#settings = settings;
    this.#runtime = runtime;
    this.#throttle = new HostThrottle({ requestsPerSecond, concurrency: CONCURRENCY, timeoutMs });
    this.#backoff = new Backoff(MAX_BACKOFF_MS, runtime);
  }

  /** Turns true again when a rest ends, so that something gets to try. */
  available(): boolean {
    const sending = [...this.#routes.values()].filter(({ kind }) => kind === 'send');
    return [this.#backoff, ...sending.map(({ backoff }) => backoff)].every(isAvailable);
  }

  /** Whether the latest call failed. */
  failing(): boolean {
    return this.#backoff.failures > 0;
  }

  /** Makes one call when its turn comes, and never repeats it. `call` translates its own errors. */
  async run<Result>(
    call: (signal: AbortSignal) => Promise<Result>,
    kind: CallKind = 'send',
    route?: string,
  ): Promise<Result> {
    const { name } = this.#settings;
    const limit = this.#limitOf(route, kind);
    const turn = await this.#turn(kind, limit);
    let refused = 0;
    try {
      const result = await this.#timed(call);
      for (const backoff of [this.#backoff, limit]) backoff.succeeded();
      return result;
    } catch (error) {
      if (error instanceof ProviderFailure) {
        const limited = error.code === 'provider_rate_limited';
        refused = Number(limited && route === undefined);
        (limited ? limit : this.#backoff).failed(error.retryAfterMs);
        this.#runtime.log.warn({ provider: name, reason: error.message }, 'provider call failed');
      } else for (const backoff of [this.#backoff, limit]) backoff.succeeded();
      if (error instanceof BackendError) throw error;
      throw new BackendError('provider_error', `A call to ${name} failed`);
    } finally {
      turn.end(refused);
    }
  }

  /** As `run`, for a call with no effect: it is repeated once if the rest after a failure is short. */
  async read<Result>(
    call: (signal: AbortSignal) => Promise<Result>,
    route?: string,
  ): Promise<Result> {
    try {
      return await this.run(call, 'read', route);
    } catch (error) {
      const passing = error instanceof ProviderFailure && WORTH_REPEATING.includes(error.code);
      const soon = [this.#backoff, this.#limitOf(route, 'read')].every(isAvailable);
      if (!passing || !soon) throw error;
      return this.run(call, 'read', route);
    }
  }

  /** The backoff that a 429 starts. */
  #limitOf(route: string | undefined, kind: CallKind): Backoff {
    if (route === undefined) return this.#backoff;
    const backoff = this.#routes.get(route)?.backoff ?? new Backoff(MAX_BACKOFF_MS, this.#runtime);
    this.#routes.set(route, { kind, backoff });
    return backoff;
  }

  async #turn(kind: CallKind, limit: Backoff): Promise<Turn> {
    const restMs = (): number => Math.max(this.#backoff.remainingMs, limit.remainingMs);
    if (restMs() > SHORT_REST_MS) throw this.#busy();
    if (restMs() > 0) await sleep(restMs());
    const turn = await this.#throttle.turn(kind).catch(() => Promise.reject(this.#busy()));
    // A call ahead of it in the queue may have been asked to stay away.
    if (restMs() <= SHORT_REST_MS) return turn;
    turn.end();
    throw this.#busy();
  }

  async #timed<Result>(call: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const { name, timeoutMs } = this.#settings;
    const abort = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(new ProviderFailure('provider_timeout', `${name} gave no answer in ${timeoutMs}ms`));
        abort.abort();
      }, timeoutMs);
    });
    try {
      return await Promise.race([deadline, call(abort.signal)]);
    } finally {
      clearTimeout(timer);
    }
  }

  #busy(): ProviderFailure {
    const message = `Calls to ${this.#settings.name} are held back by the rate limit or a backoff`;
    return new ProviderFailure('provider_busy', message);
  }
}

function isAvailable({ remainingMs, failures }: Backoff): boolean {
  return remainingMs <= (failures < FAILURES_OF_AN_OUTAGE ? SHORT_REST_MS : 0);
}
