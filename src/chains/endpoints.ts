import type { EndpointHealth } from '../core/chain.ts';
import { BackendError } from '../core/errors.ts';
import type { Runtime } from '../core/runtime.ts';

const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 5000;
const MAX_RETRY_AFTER_MS = 300_000;

/**
 * The endpoint itself failed: no answer, an HTTP error, a rate limit or nonsense. An answer about a
 * transaction is never one of these. The message must not hold the URL, which may be a credential.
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

/** What an HTTP status other than 200 says about an endpoint. */
export function httpFailure(status: number, message: string, waitMs?: number): EndpointFailure {
  const lost = (status === 502 || status === 504) && waitMs === undefined;
  return lost ? new LostReply(message) : new EndpointFailure(message, waitMs);
}

/**
 * Repeats a read whose reply was lost, so that a job of many reads need not start again. Never for
 * a send: a refusal of the second would hide that the first may have got through.
 */
export function reread<Result>(read: () => Promise<Result>): Promise<Result> {
  return read().catch((error: unknown) => {
    if (error instanceof LostReply) return read();
    throw error;
  });
}

export interface Endpoint<Client> {
  readonly name: string;
  readonly client: Client;
}

interface EndpointRules<Client> {
  connect(url: string): Client;
  /** Throws a `BackendError` unless the endpoint is on the configured network. */
  prove(client: Client): Promise<void>;
  maxConcurrent: number;
  /** How many blocks behind the best an endpoint may be before others are preferred. */
  maxLag: number;
}

interface State<Client> extends Endpoint<Client> {
  proof: Promise<void> | undefined;
  failures: number;
  restUntil: number;
  height: number | undefined;
  active: number;
  waiting: (() => void)[];
}

/** A chain's endpoints, tried best first. Each proves its network before its first use. */
export class Endpoints<Client> {
  readonly #states: State<Client>[];
  readonly #rules: EndpointRules<Client>;
  readonly #runtime: Runtime;
  #lastFailure = '';

  constructor(urls: readonly string[], rules: EndpointRules<Client>, runtime: Runtime) {
    this.#rules = rules;
    this.#runtime = runtime;
    this.#states = urls.map((url, index) => ({
      name: `${index + 1}:${new URL(url).host}`,
      client: rules.connect(url),
      proof: undefined,
      failures: 0,
      restUntil: 0,
      height: undefined,
      active: 0,
      waiting: [],
    }));
  }

  get all(): readonly Endpoint<Client>[] {
    return this.#states;
  }

  /** Those that may be called now: up to date before lagging, then in the config's order. */
  usable(): Endpoint<Client>[] {
    const now = this.#runtime.clock.now();
    const awake = this.#states.filter((state) => state.restUntil <= now);
    return awake.sort((a, b) => Number(this.#lags(a)) - Number(this.#lags(b)));
  }

  health(): EndpointHealth[] {
    return this.#states.map((state) => ({
      name: state.name,
      healthy: state.failures === 0 && !this.#lags(state),
    }));
  }

  noteHeight(endpoint: Endpoint<Client>, height: number): void {
    (endpoint as State<Client>).height = height;
  }

  /** Proves every endpoint, and throws for the first that fails. */
  async check(): Promise<void> {
    await Promise.all(this.#states.map((state) => this.on(state, async () => {})));
  }

  /** Runs `work` on the best endpoint, and on the next whenever one fails. */
  async any<Result>(work: (endpoint: Endpoint<Client>) => Promise<Result>): Promise<Result> {
    let failure: EndpointFailure | undefined;
    for (const endpoint of this.usable()) {
      try {
        return await this.on(endpoint, work);
      } catch (error) {
        if (!(error instanceof EndpointFailure)) throw error;
        failure = error;
      }
    }
    throw failure ?? this.resting();
  }

  /** Why nothing could be asked, when no endpoint is usable. */
  resting(): EndpointFailure {
    return new EndpointFailure(`Every endpoint is resting after a failure. ${this.#lastFailure}`);
  }

  /** The answers of every usable endpoint that gives one, for a second opinion. */
  async each<Result>(work: (endpoint: Endpoint<Client>) => Promise<Result>): Promise<Result[]> {
    const results = await Promise.allSettled(this.usable().map((one) => this.on(one, work)));
    return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  }

  /** Runs `work` on one endpoint. It takes one of that endpoint's turns, so it must not nest. */
  async on<Result>(
    endpoint: Endpoint<Client>,
    work: (endpoint: Endpoint<Client>) => Promise<Result>,
  ): Promise<Result> {
    const state = endpoint as State<Client>;
    if (state.active < this.#rules.maxConcurrent) state.active += 1;
    else await new Promise<void>((resolve) => state.waiting.push(resolve));
    try {
      await this.#proved(state);
      const result = await work(state);
      state.failures = 0;
      return result;
    } catch (error) {
      if (!(error instanceof EndpointFailure)) throw error;
      this.#rest(state, error);
      this.#lastFailure = `Endpoint ${state.name}: ${error.message}`;
      throw new EndpointFailure(this.#lastFailure, error.retryAfterMs);
    } finally {
      const next = state.waiting.shift();
      if (next) next();
      else state.active -= 1;
    }
  }

  #proved(state: State<Client>): Promise<void> {
    state.proof ??= this.#rules.prove(state.client).catch((error: unknown) => {
      state.proof = undefined;
      if (error instanceof EndpointFailure) throw error;
      const why = error instanceof BackendError ? error.message : 'it could not prove its network';
      throw new EndpointFailure(why, MAX_BACKOFF_MS);
    });
    return state.proof;
  }

  #rest(state: State<Client>, failure: EndpointFailure): void {
    const { clock, random, log } = this.#runtime;
    // Calls that were in flight together fail together, and count once.
    if (state.restUntil <= clock.now()) state.failures += 1;
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** (state.failures - 1), MAX_BACKOFF_MS);
    const askedMs = Math.min(failure.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS);
    const restMs = Math.max(askedMs, backoffMs * (0.5 + random() / 2));
    state.restUntil = Math.max(state.restUntil, clock.now() + restMs);
    log.warn({ endpoint: state.name, reason: failure.message }, 'endpoint failed');
  }

  #lags({ height }: State<Client>): boolean {
    if (height === undefined) return false;
    return this.#states.some((other) => (other.height ?? 0) - height > this.#rules.maxLag);
  }
}

/** A Retry-After header, given in seconds or as a date. */
export function retryAfterMs(header: string | null | undefined, now: number): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
