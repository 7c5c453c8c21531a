import { z } from 'zod';
import type { Clock } from '../../core/runtime.ts';
import { EndpointFailure, httpFailure, LostReply, reread, retryAfterMs } from '../endpoints.ts';
import { Pacer } from '../pacer.ts';
import type { SolanaOptions } from './plugin.ts';

const envelope = z.object({
  result: z.unknown().optional(),
  error: z.object({ code: z.number() }).optional(),
});

/** A JSON-RPC error. Only its code is kept, since a node's words may quote the request. */
export class RpcError extends EndpointFailure {
  constructor(
    method: string,
    readonly rpcCode: number,
  ) {
    super(`${method} failed with code ${rpcCode}`);
  }
}

/**
 * One endpoint's JSON-RPC. The SDK's `Connection` will not do for money: it rounds lamports to a
 * double, drops some error codes, and retries by itself.
 */
export class Rpc {
  readonly #url: URL;
  readonly #headers: Record<string, string> = { 'content-type': 'application/json' };
  readonly #options: SolanaOptions;
  readonly #clock: Clock;
  readonly #pacer: Pacer;
  #quietUntil = 0;

  constructor(url: string, options: SolanaOptions, clock: Clock) {
    this.#url = new URL(url);
    this.#options = options;
    this.#clock = clock;
    this.#pacer = new Pacer(options.requestsPerSecond);
    const { username, password } = this.#url;
    if (username || password) {
      const login = Buffer.from(decodeURIComponent(`${username}:${password}`));
      this.#headers.authorization = `Basic ${login.toString('base64')}`;
      this.#url.username = '';
      this.#url.password = '';
    }
  }

  async call<Result>(method: string, params: unknown[], shape: z.ZodType<Result>): Promise<Result> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const post = (): Promise<string> => this.#post(body);
    const text = await (method === 'sendTransaction' ? post() : reread(post));
    const reply = envelope.safeParse(parseExactly(text)).data;
    if (reply?.error) throw new RpcError(method, reply.error.code);
    const result = shape.safeParse(reply?.result);
    if (!result.success) throw new EndpointFailure(`its answer to ${method} is malformed`);
    return result.data;
  }

  async #waitTurn(): Promise<void> {
    const now = this.#clock.now();
    // Calls that were already queued must not keep knocking after a rate limit.
    if (now < this.#quietUntil) throw new EndpointFailure('HTTP 429', this.#quietUntil - now);
    await this.#pacer.turn();
  }

  async #post(body: string): Promise<string> {
    await this.#waitTurn();
    const signal = AbortSignal.timeout(this.#options.rpcTimeout);
    const silent = (): never => {
      throw signal.aborted
        ? new EndpointFailure('it timed out')
        : new LostReply('the connection failed');
    };
    const request = { method: 'POST', headers: this.#headers, body, signal };
    const response = await fetch(this.#url, { ...request, redirect: 'manual' }).catch(silent);
    const text = await response.text().catch(silent);
    if (response.ok) return text;

    const now = this.#clock.now();
    const waitMs = retryAfterMs(response.headers.get('retry-after'), now);
    if (response.status === 429) this.#quietUntil = now + Math.min(waitMs ?? 0, 1000);
    throw httpFailure(response.status, `HTTP ${response.status}`, waitMs);
  }
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Integers too long for a double come out as strings. Undefined if the text is not JSON. */
export function parseExactly(text: string): unknown {
  const quote = (token: string) => (/^\d{16,}$/.test(token) ? `"${token}"` : token);
  try {
    return JSON.parse(/\d{16}/.test(text) ? text.replace(STRING_OR_NUMBER, quote) : text);
  } catch {
    return undefined;
  }
}
