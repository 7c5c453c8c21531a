import { setTimeout as sleep } from 'node:timers/promises';
import { BackendError } from '../core/errors.ts';
import type { Runtime } from '../core/runtime.ts';

const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 10_000;
const MAX_RETRY_AFTER_MS = 300_000;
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
  #nextTurn = 0;
  #restUntil = 0;
  #failures = 0;

  constructor(settings: ThrottleSettings, runtime: Runtime) {
    this.#settings = settings;
    this.#runtime = runtime;
  }

  /** Turns true again when a rest ends, so that something gets to try. */
  available(): boolean {
    const restMs = this.#restUntil - this.#runtime.clock.now();
    return restMs <= (this.#failures < FAILURES_OF_AN_OUTAGE ? SHORT_REST_MS : 0);
  }

  /** Whether the latest call failed. */
  failing(): boolean {
    return this.#failures > 0;
  }

  /** Makes one call when its turn comes, and never repeats it. `call` translates its own errors. */
  async run<Result>(call: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    await this.#turn();
    try {
      const result = await this.#timed(call);
      this.#failures = 0;
      return result;
    } catch (error) {
      if (error instanceof ProviderFailure) this.#rest(error);
      else this.#failures = 0;
      if (error instanceof BackendError) throw error;
      throw new BackendError('provider_error', `A call to ${this.#settings.name} failed`);
    }
  }

  /** As `run`, for a call with no effect: it is repeated once if the rest after a failure is short. */
  async read<Result>(call: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    try {
      return await this.run(call);
    } catch (error) {
      const passing = error instanceof ProviderFailure && WORTH_REPEATING.includes(error.code);
      if (!passing || !this.available()) throw error;
      return this.run(call);
    }
  }

  async #turn(): Promise<void> {
    const { requestsPerMinute, timeoutMs } = this.#settings;
    const now = this.#runtime.clock.now();
    // Up to a second of unused turns is saved up, so that a burst need not wait.
    const turn = Math.max(this.#nextTurn, this.#restUntil, now - 1000);
    if (this.#restUntil - now > SHORT_REST_MS || turn - now > timeoutMs) throw this.#busy();
    this.#nextTurn = turn + 60_000 / requestsPerMinute;
    if (turn <= now) return;
    const restUntil = this.#restUntil;
    await sleep(turn - now);
    if (this.#restUntil > Math.max(restUntil, this.#runtime.clock.now())) throw this.#busy();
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

  #rest(failure: ProviderFailure): void {
    const { clock, random, log } = this.#runtime;
    // Calls that were in flight together fail together, and count once.
    if (this.#restUntil <= clock.now() || this.#failures === 0) this.#failures += 1;
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** (this.#failures - 1), MAX_BACKOFF_MS);
    const askedMs = Math.min(failure.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS);
    const restMs = Math.max(askedMs, backoffMs * (0.5 + random() / 2));
    this.#restUntil = Math.max(this.#restUntil, clock.now() + restMs);
    log.warn({ provider: this.#settings.name, reason: failure.message }, 'provider call failed');
  }

  #busy(): ProviderFailure {
    const message = `Calls to ${this.#settings.name} are held back by the rate limit or a backoff`;
    return new ProviderFailure('provider_busy', message);
  }
}
