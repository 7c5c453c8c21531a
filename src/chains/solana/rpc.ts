import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Clock } from '../../core/runtime.ts';
import { EndpointFailure, retryAfterMs } from '../endpoints.ts';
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
  #nextTurnAt = 0;
  #quietUntil = 0;

  constructor(url: string, options: SolanaOptions, clock: Clock) {
    this.#url = new URL(url);
    this.#options = options;
    this.#clock = clock;
    const { username, password } = this.#url;
    if (username || password) {
      const login = Buffer.from(decodeURIComponent(`${username}:${password}`));
      this.#headers.authorization = `Basic ${login.toString('base64')}`;
      this.#url.username = '';
      this.#url.password = '';
    }
  }

  async call<Result>(method: string, params: unknown[], shape: z.ZodType<Result>): Promise<Result> {
    await this.#waitTurn();
    const text = await this.#post(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }));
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
    const { requestsPerSecond } = this.#options;
    if (!requestsPerSecond) return;
    const turnAt = Math.max(now, this.#nextTurnAt);
    this.#nextTurnAt = turnAt + 1000 / requestsPerSecond;
    if (turnAt > now) await sleep(turnAt - now);
  }

  async #post(body: string): Promise<string> {
    const signal = AbortSignal.timeout(this.#options.rpcTimeout);
    const silent = (): never => {
      throw new EndpointFailure(signal.aborted ? 'it timed out' : 'the connection failed');
    };
    const request = { method: 'POST', headers: this.#headers, body, signal };
    const response = await fetch(this.#url, { ...request, redirect: 'manual' }).catch(silent);
    const text = await response.text().catch(silent);
    if (response.ok) return text;

    const now = this.#clock.now();
    const waitMs = retryAfterMs(response.headers.get('retry-after'), now);
    if (response.status === 429) this.#quietUntil = now + Math.min(waitMs ?? 0, 1000);
    throw new EndpointFailure(`HTTP ${response.status}`, waitMs);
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
