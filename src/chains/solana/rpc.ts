import type { z } from 'zod';
import { AccessDenied, EndpointFailure } from '../kit/failure.ts';
import { type HttpReply, parseJson } from '../kit/http.ts';
import { answersIn, type RpcAnswer, refusalIn } from '../kit/json-rpc.ts';
import type { SizeLimit } from '../kit/size-limit.ts';
import type { Transport } from '../kit/transport.ts';

const SIMULATION_FAILED = -32002;

export const MOST_PER_CALL = { accounts: 100, statuses: 256, signatures: 256, blocks: 64 };

/** A JSON-RPC error. Only its code is kept, since a node's words may quote the request. */
export class RpcError extends EndpointFailure {
  constructor(
    method: string,
    readonly rpcCode: number,
  ) {
    super(`${method} failed with code ${rpcCode}`);
  }
}

/** For `catch`, where a node's error means only that it has no answer, whatever its code. */
export function noAnswer(error: unknown): undefined {
  if (error instanceof RpcError) return undefined;
  throw error;
}

/**
 * One endpoint's JSON-RPC. The SDK's `Connection` will not do for money: it rounds lamports to a
 * double, drops some error codes, and retries by itself.
 */
export class Rpc {
  /** Hosted plans cut some of these to as little as 5. */
  readonly limits: Record<keyof typeof MOST_PER_CALL, SizeLimit>;
  readonly #transport: Transport;

  constructor(transport: Transport) {
    this.#transport = transport;
    this.limits = {
      accounts: transport.sizeLimit('accounts in a call', MOST_PER_CALL.accounts),
      statuses: transport.sizeLimit('statuses in a call', MOST_PER_CALL.statuses),
      signatures: transport.sizeLimit('signatures in a call', MOST_PER_CALL.signatures),
      blocks: transport.sizeLimit('blocks in a call', MOST_PER_CALL.blocks),
    };
  }

  /** `isAsked` says whether a well-formed result is the answer to this very call. */
  async call<Result>(
    method: string,
    params: unknown[],
    shape: z.ZodType<Result>,
    isAsked: (result: Result) => boolean = () => true,
  ): Promise<Result> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const { reply, answer } = await this.#transport.exchange({
      kind: method === 'sendTransaction' ? 'send' : 'read',
      methods: [method],
      encode: () => ({ body }),
      decode(reply: HttpReply) {
        const [answer] = answersIn(parseExactly(reply.body.toString()));
        return { result: { reply, answer }, refused: Number(refusalOf(answer) === 'rate') };
      },
    });
    if (reply.status !== 200) throw this.#transport.failureOf(reply);
    if (refusalOf(answer) === 'access') throw new AccessDenied('its plan or key is refused');
    if (answer?.error) throw new RpcError(method, Number(answer.error.code));
    const result = shape.safeParse(answer?.result);
    if (result.success && isAsked(result.data)) return result.data;
    throw new EndpointFailure(`its answer to ${method} is malformed`);
  }
}

/** A failed simulation's words are a program's, and could say anything. */
function refusalOf(answer: RpcAnswer | undefined): ReturnType<typeof refusalIn> {
  const { code, message } = answer?.error ?? {};
  return code === SIMULATION_FAILED ? undefined : refusalIn(code, String(message ?? ''));
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Integers too long for a double come out as strings. Undefined if the text is not JSON. */
export function parseExactly(text: string): unknown {
  const quote = (token: string) => (/^\d{16,}$/.test(token) ? `"${token}"` : token);
  return parseJson(/[:,[\s]\d{16}/.test(text) ? text.replace(STRING_OR_NUMBER, quote) : text);
}
