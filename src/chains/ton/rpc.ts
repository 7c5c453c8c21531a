import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import { AccessDenied, EndpointFailure } from '../kit/failure.ts';
import { parseJson } from '../kit/http.ts';
import type { Transport } from '../kit/transport.ts';

const NOT_ACCEPTED =
  /external message was not accepted|inbound external message rejected|failed to unpack account state/i;
const DUPLICATE = /duplicate message/i;

const envelope = z.object({
  ok: z.boolean(),
  result: z.unknown().optional(),
  error: z.string().nullish(),
});

/** The endpoint works, and does not have that block or transaction: too new for it, or too old. */
export class NotAvailable extends BackendError {
  constructor() {
    super('history_unavailable', 'No endpoint has that part of the chain');
  }
}

/** For a search: what no endpoint has was not found. */
export function notFound(error: unknown): undefined {
  if (error instanceof NotAvailable) return undefined;
  throw error;
}

/** The endpoint tried an external message on the wallet, and will not relay it. */
export class NotAccepted extends BackendError {
  constructor(readonly exitCode: number | undefined) {
    super('message_refused', 'The wallet did not accept the message');
  }
}

/** One endpoint of toncenter's JSON-RPC API. Its error texts are never passed on. */
export class Rpc {
  readonly #transport: Transport;
  readonly #headers: Record<string, string>;

  constructor(transport: Transport) {
    this.#transport = transport;
    const apiKey = transport.url.searchParams.get('api_key');
    this.#headers = apiKey ? { 'x-api-key': apiKey } : {};
  }

  async call<Result>(method: string, params: object, schema: z.ZodType<Result>): Promise<Result> {
    const body = JSON.stringify({ id: '1', jsonrpc: '2.0', method, params });
    const kind = method === 'sendBoc' ? 'send' : 'read';
    const response = await this.#transport.call(kind, method, { body, headers: this.#headers });
    const reply = envelope.safeParse(parseJson(response.body.toString())).data;
    if (response.status === 200 && reply?.ok) {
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
    const failure = this.#transport.failureOf(response);
    if (!said || failure instanceof AccessDenied) throw failure;
    throw asksAboutThePast(method, params) ? new NotAvailable() : failure;
  }
}

/**
 * A sound endpoint fails these in many wordings when it has pruned that part of the chain, or has
 * not reached it. One that is down fails the reads of the present too, and is marked down for those.
 */
function asksAboutThePast(method: string, { seqno }: { seqno?: number }): boolean {
  return seqno !== undefined || method === 'getTransactions' || method.startsWith('tryLocate');
}
