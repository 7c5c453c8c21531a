import type { EndpointConfig, EndpointHealth, Probe } from '../../core/chain.ts';
import { BackendError, reasonOf } from '../../core/errors.ts';
import type { Runtime } from '../../core/runtime.ts';
import { hasElapsed } from '../../core/time.ts';
import { Backoff } from './backoff.ts';
import { AccessDenied, EndpointFailure, QueueTimeout } from './failure.ts';
import { Transport } from './transport.ts';

const MAX_BACKOFF_MS = 5000;

export interface Endpoint<Client> {
  readonly name: string;
  readonly client: Client;
}

interface EndpointRules<Client> {
  connect(transport: Transport): Client;
  /** Throws a `BackendError` unless the endpoint is on the configured network. */
  prove(client: Client): Promise<void>;
  /** Requests in flight to each endpoint. */
  concurrency: number;
  timeoutMs: number;
  /** How many blocks behind the best an endpoint may be before others are preferred. */
  maxLag: number;
}

interface State<Client> extends Endpoint<Client> {
  readonly transport: Transport;
  readonly backoff: Backoff;
  proof?: Promise<void>;
  lastFailure?: EndpointFailure;
  height?: number;
}

/** A chain's endpoints, tried best first. Each proves its network before its first use. */
export class Endpoints<Client> {
  readonly #states: State<Client>[];
  readonly #rules: EndpointRules<Client>;
  readonly #runtime: Runtime;
  #lastFailure = '';
  #surveyedAt = Number.NEGATIVE_INFINITY;
  #surveying = false;

  constructor(configs: readonly EndpointConfig[], rules: EndpointRules<Client>, runtime: Runtime) {
    this.#rules = rules;
    this.#runtime = runtime;
    this.#states = configs.map((config, index) => {
      const transport = new Transport(config, rules, runtime.clock);
      const name = `${index + 1}:${transport.url.host}`;
      const backoff = new Backoff(MAX_BACKOFF_MS, runtime);
      return { name, client: rules.connect(transport), transport, backoff };
    });
  }

  get all(): readonly Endpoint<Client>[] {
    return this.#states;
  }

  /** What the best endpoint takes, for sizing a job. Infinite while no limit is known. */
  get callsPerSecond(): number {
    const best = (this.usable()[0] as State<Client> | undefined) ?? this.#states[0];
    return best?.transport.throttle.callsPerSecond ?? Number.POSITIVE_INFINITY;
  }

  /** Those that may be called now: up to date before lagging, then in the config's order. */
  usable(): Endpoint<Client>[] {
    const awake = this.#states.filter(({ backoff }) => backoff.remainingMs === 0);
    return awake.sort((a, b) => Number(this.#lags(a)) - Number(this.#lags(b)));
  }

  health(): EndpointHealth[] {
    return this.#states.map((state) => ({
      name: state.name,
      healthy: state.backoff.failures === 0 && !this.#lags(state),
      denied: state.backoff.failures > 0 && state.lastFailure instanceof AccessDenied,
      calls: state.transport.calls,
      rateLimited: state.transport.rateLimited,
      callsPerSecond: state.transport.throttle.callsPerSecond,
      sizeLimits: Object.fromEntries(
        [...state.transport.sizeLimits].flatMap(([name, { isLearnt, size }]) =>
          isLearnt ? [[name, size]] : [],
        ),
      ),
    }));
  }

  noteHeight(endpoint: Endpoint<Client>, height: number): void {
    (endpoint as State<Client>).height = height;
  }

  /**
   * A node that has stopped still answers, so only the others can show that it is behind. This
   * compares them in the background, so that one that hangs delays nothing.
   */
  survey(everyMs: number, heightOf: (client: Client) => Promise<number>): void {
    const { clock } = this.#runtime;
    if (this.#states.length < 2 || this.#surveying) return;
    if (!hasElapsed(everyMs, this.#surveyedAt, clock.now())) return;
    this.#surveying = true;
    void this.each(async (one) => this.noteHeight(one, await heightOf(one.client))).then(() => {
      this.#surveyedAt = clock.now();
      this.#surveying = false;
    });
  }

  /** Proves every endpoint, and throws for the first that fails. */
  async check(): Promise<void> {
    await Promise.all(this.#states.map((state) => this.on(state, async () => {})));
  }

  /** Puts each question to each endpoint, one at a time. */
  async probe(
    questions: Record<string, (client: Client) => Promise<Pick<Probe, 'result' | 'detail'>>>,
  ): Promise<Probe[]> {
    const probes = this.#states.map(async ({ name: endpoint, client }) => {
      const found: Probe[] = [];
      for (const [need, ask] of Object.entries(questions)) {
        const answer = await ask(client).catch((error: unknown) => ({
          result: 'warning' as const,
          detail: `It could not be tested: ${reasonOf(error).message}`,
        }));
        found.push({ endpoint, need, ...answer });
      }
      return found;
    });
    return (await Promise.all(probes)).flat();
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

  /** Runs `work` on one endpoint, which rests if it fails. */
  async on<Result>(
    endpoint: Endpoint<Client>,
    work: (endpoint: Endpoint<Client>) => Promise<Result>,
  ): Promise<Result> {
    const state = endpoint as State<Client>;
    try {
      await this.#proved(state);
      const result = await work(state);
      state.backoff.succeeded();
      return result;
    } catch (error) {
      if (!(error instanceof EndpointFailure)) throw error;
      const message = `Endpoint ${state.name}: ${error.message}`;
      if (!(error instanceof QueueTimeout)) {
        state.backoff.failed(error.retryAfterMs);
        state.lastFailure = error;
        this.#lastFailure = message;
        this.#runtime.log.warn({ endpoint: state.name, reason: error.message }, 'endpoint failed');
      }
      throw new EndpointFailure(message, error.retryAfterMs);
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

  #lags({ height }: State<Client>): boolean {
    if (height === undefined) return false;
    return this.#states.some((other) => (other.height ?? 0) - height > this.#rules.maxLag);
  }
}
