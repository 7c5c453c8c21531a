import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import { EndpointFailure, httpFailure, LostReply, reread, retryAfterMs } from '../endpoints.ts';
import { Pacer } from '../pacer.ts';

const TIMEOUT_MS = 15_000;

const NOT_KEPT = /not in db|already gc|cannot (locate|compute block)/i;
const NOT_ACCEPTED =
  /external message was not accepted|inbound external message rejected|failed to unpack account state/i;
const DUPLICATE = /duplicate message/i;

const envelope = z.object({
  ok: z.boolean(),
  result: z.unknown().optional(),
  error: z.string().nullish(),
});

/** The endpoint works, and does not have that block or transaction: too new for it, or too old. */
export class NotKept extends BackendError {
  constructor() {
    super('history_unavailable', 'No endpoint has that part of the chain');
  }
}

/** For a search: what no endpoint has was not found. */
export function notFound(error: unknown): undefined {
  if (error instanceof NotKept) return undefined;
  throw error;
}

/** The endpoint tried an external message on the wallet, and will not relay it. */
export class NotAccepted extends BackendError {
  constructor(readonly exitCode: number | undefined) {
    super('message_refused', 'The wallet did not accept the message');
  }
}

/** One endpoint of toncenter's JSON-RPC API. Its own words never leave this class. */
export class Client {
  readonly #url: URL;
  readonly #headers: Record<string, string> = { 'content-type': 'application/json' };
  readonly #pacer: Pacer;

  constructor(
    url: string,
    requestsPerSecond: number,
    private readonly clock: Clock,
  ) {
    this.#pacer = new Pacer(requestsPerSecond);
    this.#url = new URL(url);
    const { username, password, searchParams } = this.#url;
    if (username || password) {
      const pair = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
      this.#headers.authorization = `Basic ${Buffer.from(pair).toString('base64')}`;
      Object.assign(this.#url, { username: '', password: '' });
    }
    const apiKey = searchParams.get('api_key');
    if (apiKey) this.#headers['x-api-key'] = apiKey;
  }

  call<Result>(method: string, params: object, schema: z.ZodType<Result>): Promise<Result> {
    const ask = (): Promise<Result> => this.#ask(method, params, schema);
    return method === 'sendBoc' ? ask() : reread(ask);
  }

  async #ask<Result>(method: string, params: object, schema: z.ZodType<Result>): Promise<Result> {
    await this.#pacer.turn();
    const { response, body } = await this.#post({ id: '1', jsonrpc: '2.0', method, params });
    const reply = envelope.safeParse(body).data;
    if (response.ok && reply?.ok) {
      try {
        return schema.parse(reply.result);
      } catch {
        throw new EndpointFailure(`its answer to ${method} is malformed`);
      }
    }

    const said = reply?.error ?? '';
    if (method === 'sendBoc' && NOT_ACCEPTED.test(said)) {
      const code = /exitcode=(-?\d+)/.exec(said)?.[1];
      throw new NotAccepted(code === undefined ? undefined : Number(code));
    }
    if (method === 'sendBoc' && DUPLICATE.test(said)) return schema.parse({});
    // Searches of blocks fail in many ways on an endpoint that is otherwise sound.
    const isFailedSearch = method.startsWith('tryLocate') && said && response.status !== 429;
    if (isFailedSearch || NOT_KEPT.test(said)) throw new NotKept();
    const waitMs = retryAfterMs(response.headers.get('retry-after'), this.clock.now());
    throw httpFailure(response.status, `${method} failed with HTTP ${response.status}`, waitMs);
  }

  async #post(request: object): Promise<{ response: Response; body: unknown }> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const response = await fetch(this.#url, {
        method: 'POST',
        headers: this.#headers,
        body: JSON.stringify(request),
        redirect: 'error',
        signal,
      });
      return { response, body: await response.json().catch(() => undefined) };
    } catch {
      throw signal.aborted
        ? new EndpointFailure('it timed out')
        : new LostReply('it did not answer');
    }
  }
}
