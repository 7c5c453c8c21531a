import type { EndpointConfig } from '../../core/chain.ts';
import type { Clock } from '../../core/runtime.ts';
import { EndpointFailure, httpFailure, LostReply, retryAfterMs } from './failure.ts';
import { type HttpReply, httpRequest } from './http.ts';
import { SizeLimit } from './size-limit.ts';
import { type CallKind, Throttle, type ThrottleSettings } from './throttle.ts';

/** A limit for each second has let a call through by then. Any other is treated as an outage. */
const LONGEST_REFUSAL_MS = 2000;

/** Calls that wait to go to one endpoint, of which a request takes as many as the rate allows. */
export interface Exchange<Result> {
  kind: CallKind;
  /** Each call's method, in order. */
  methods: readonly string[];
  /** The request for the first `calls` of them. */
  encode(calls: number): Outbound;
  /** `refused` counts the calls that came too fast. A status of 429 never gets here. */
  decode(reply: HttpReply, calls: number, elapsedMs: number): { result: Result; refused: number };
}

export interface Outbound {
  body: string | Uint8Array;
  /** Added to the endpoint's own. */
  path?: string;
  /** By default the body is JSON. */
  headers?: Record<string, string>;
  timeoutMs?: number;
}

/** The way to one endpoint, for every chain family: its credentials, its limits and its counts. */
export class Transport {
  readonly throttle: Throttle;
  readonly url: URL;
  readonly timeoutMs: number;
  /** By method. Each call in a batch counts, as it does on a host's bill. */
  readonly calls = new Map<string, number>();
  /** Calls that were refused for coming too fast. */
  rateLimited = 0;
  /** By what they limit. */
  readonly sizeLimits = new Map<string, SizeLimit>();

  readonly #headers: EndpointConfig['headers'];
  readonly #clock: Clock;

  constructor(
    { url, headers, requestsPerSecond }: EndpointConfig,
    { concurrency, timeoutMs }: Omit<ThrottleSettings, 'requestsPerSecond'>,
    clock: Clock,
  ) {
    this.throttle = new Throttle({ requestsPerSecond, concurrency, timeoutMs });
    this.url = new URL(url);
    this.timeoutMs = timeoutMs;
    this.#headers = headers;
    this.#clock = clock;
  }

  /** This endpoint's limit on one thing. `name` is shown to operators. */
  sizeLimit(name: string, largest: number): SizeLimit {
    const limit = this.sizeLimits.get(name) ?? new SizeLimit(largest, this.#clock);
    this.sizeLimits.set(name, limit);
    return limit;
  }

  /** One call, whose reply may have any status but 429. */
  call(
    kind: CallKind,
    method: string,
    outbound: Outbound,
    isRateLimit: (reply: HttpReply) => boolean = () => false,
  ): Promise<HttpReply> {
    const decode = (result: HttpReply) => ({ result, refused: Number(isRateLimit(result)) });
    return this.exchange({ kind, methods: [method], encode: () => outbound, decode });
  }

  /**
   * Repeats a request until the endpoint takes at least one of its calls. A read whose reply was
   * lost is made once more. A send is not: a second answer would hide that the first may have
   * got through.
   */
  async exchange<Result>(exchange: Exchange<Result>): Promise<Result> {
    const deadline = performance.now() + this.timeoutMs;
    let mayRepeat = exchange.kind === 'read';
    for (let most = exchange.methods.length; ; ) {
      try {
        const outcome = await this.#request(exchange, most, deadline);
        if ('result' in outcome) return outcome.result;
        // A batch that holds more than a second's calls would be refused for ever.
        most = Math.ceil(outcome.refused / 2);
      } catch (error) {
        if (!(error instanceof LostReply && mayRepeat)) throw error;
        mayRepeat = false;
      }
    }
  }

  /** What a reply that is not the node's own answer says about the endpoint. */
  failureOf(reply: HttpReply): EndpointFailure {
    return httpFailure(reply.status, this.#retryAfterMs(reply));
  }

  /** An endpoint's words, less anything that could be a credential or signed bytes. */
  redact(text: string): string {
    const { username, password, pathname, searchParams } = this.url;
    const inHeaders = Object.values(this.#headers).flatMap((value) => value.split(' '));
    return [username, password, ...pathname.split('/'), ...searchParams.values(), ...inHeaders]
      .filter((secret) => secret.length >= 6)
      .reduce((rest, secret) => rest.replaceAll(secret, '…'), text.slice(0, 2000))
      .replace(/\w+:\/\/\S+|[\w-]{32,}/g, '…')
      .slice(0, 200);
  }

  async #request<Result>(
    { kind, methods, encode, decode }: Exchange<Result>,
    most: number,
    deadline: number,
  ): Promise<{ result: Result } | { refused: number }> {
    const { calls, end } = await this.throttle.turn(kind, most);
    for (const method of methods.slice(0, calls)) {
      this.calls.set(method, (this.calls.get(method) ?? 0) + 1);
    }
    let refused = 0;
    let waitMs = 0;
    let reply: HttpReply;
    try {
      const startedAt = performance.now();
      reply = await this.#post(encode(calls));
      if (reply.status === 502 || reply.status === 504) throw this.failureOf(reply);
      const elapsedMs = performance.now() - startedAt;
      const decoded = reply.status === 429 ? undefined : decode(reply, calls, elapsedMs);
      refused = decoded?.refused ?? calls;
      if (decoded && refused < calls) return decoded;
      waitMs = this.#retryAfterMs(reply) ?? 0;
    } finally {
      this.rateLimited += refused;
      end(refused, waitMs > LONGEST_REFUSAL_MS ? 0 : waitMs);
    }

    const lasting = Math.max(waitMs, this.throttle.refusingMs) > LONGEST_REFUSAL_MS;
    if (!lasting && performance.now() < deadline) return { refused };
    const failure = new EndpointFailure(`Rate limited (HTTP ${reply.status})`, waitMs);
    if (lasting) this.throttle.rejectAll(failure);
    throw failure;
  }

  #post({ body, path, headers, timeoutMs = this.timeoutMs }: Outbound): Promise<HttpReply> {
    const url = path ? new URL(this.url) : this.url;
    if (path) url.pathname = url.pathname.replace(/\/$/, '') + path;
    const all = { 'content-type': 'application/json', ...headers, ...this.#headers };
    return httpRequest({ url, headers: all, body, timeoutMs });
  }

  #retryAfterMs({ headers }: HttpReply): number | undefined {
    return retryAfterMs(headers['retry-after'], this.#clock.now());
  }
}
