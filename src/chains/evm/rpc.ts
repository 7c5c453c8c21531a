import { BackendError } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import { EndpointFailure } from '../endpoints.ts';
import { type Reply, Transport } from './transport.ts';

const LARGEST_BATCH = 100;
/** How long a refused batch size or a missing method is remembered. */
const GRUDGE_MS = 600_000;
/** A full block's receipts are megabytes, which a node may have to compute. */
const PATIENCE: Record<string, number> = { eth_getBlockReceipts: 6 };
const RATE_LIMIT = /rate.?limit|too many requests|quota|request (limit|count)|compute units/i;
const NO_SUCH_METHOD = /method.*(not (exist|found|available|allowed|supported)|unsupported)/i;

export type RpcCall = readonly [method: string, ...params: unknown[]];

/** The node answered, and the answer was no. That says nothing against the endpoint. */
export class RpcError extends BackendError {
  constructor(message: string) {
    super('node_error', message);
  }
}

interface Answer {
  id?: unknown;
  result?: unknown;
  error?: { code?: number; message?: unknown; data?: unknown } | null;
}

/** One endpoint's JSON-RPC. It learns how large a batch, and which methods, the endpoint takes. */
export class Rpc {
  readonly #transport: Transport;
  readonly #clock: Clock;
  readonly #timeoutMs: number;
  readonly #missingUntil = new Map<string, number>();
  #narrowed = { size: LARGEST_BATCH, until: 0 };

  constructor(url: string, timeoutMs: number, clock: Clock) {
    this.#transport = new Transport(url, clock);
    this.#timeoutMs = timeoutMs;
    this.#clock = clock;
  }

  get batchSize(): number {
    return this.#clock.now() < this.#narrowed.until ? this.#narrowed.size : LARGEST_BATCH;
  }

  lacks(method: string): boolean {
    return this.#clock.now() < (this.#missingUntil.get(method) ?? 0);
  }

  async call<Result = string>(...call: RpcCall): Promise<Result> {
    return orThrow((await this.#single(call)) as Result | RpcError);
  }

  /** The node gets the calls in the order given, and they are answered in that order. */
  async batch<Result = string>(calls: readonly RpcCall[]): Promise<(Result | RpcError)[]> {
    const results: unknown[] = [];
    while (results.length < calls.length) {
      const part = calls.slice(results.length, results.length + this.batchSize);
      const [first] = part;
      const answers =
        first && part.length === 1 ? [await this.#single(first)] : await this.#several(part);
      if (answers) results.push(...answers);
      else this.#narrowed = { size: part.length >> 1, until: this.#clock.now() + GRUDGE_MS };
    }
    return results as (Result | RpcError)[];
  }

  async #single(call: RpcCall): Promise<unknown> {
    const timeoutMs = this.#timeoutMs * (PATIENCE[call[0]] ?? 1);
    const reply = await this.#transport.post(envelope(call, 0), timeoutMs);
    if (!isAnswer(reply.body) || [401, 403].includes(reply.status)) throw nonsense(reply);
    return this.#unwrap(call, reply.body);
  }

  /** Undefined if the endpoint will not take so many at once. */
  async #several(calls: readonly RpcCall[]): Promise<unknown[] | undefined> {
    const reply = await this.#transport.post(calls.map(envelope), this.#timeoutMs);
    if (reply.status === 401) throw nonsense(reply);
    const answers = [reply.body].flat().filter(isAnswer);
    if (answers.some((answer) => /batch/i.test(complaintOf(answer)))) return undefined;
    const byId = new Map(answers.map((answer) => [answer.id, answer]));
    if (calls.every((_, id) => byId.has(id))) {
      return calls.map((call, id) => this.#unwrap(call, byId.get(id) ?? {}));
    }
    for (const answer of answers) throwIfLimited(answer);
    if (answers.length > 0 || [400, 403, 405, 413].includes(reply.status)) return undefined;
    throw nonsense(reply);
  }

  #unwrap([method]: RpcCall, answer: Answer): unknown {
    if (!answer.error) return answer.result;
    throwIfLimited(answer);
    const message = String(answer.error.message ?? answer.error);
    if (answer.error.code === -32601 || NO_SUCH_METHOD.test(complaintOf(answer))) {
      this.#missingUntil.set(method, this.#clock.now() + GRUDGE_MS);
    }
    return new RpcError(`${method}: ${this.#transport.redact(message)}`);
  }
}

export function orThrow<Result>(answer: Result | RpcError): Result {
  if (answer instanceof RpcError) throw answer;
  return answer;
}

/** For a `catch` that can do without the node's answer, but not without the node. */
export function unlessAnswered(error: unknown): undefined {
  if (!(error instanceof RpcError)) throw error;
}

function envelope([method, ...params]: RpcCall, id: number): object {
  return { jsonrpc: '2.0', id, method, params };
}

function isAnswer(body: unknown): body is Answer {
  return typeof body === 'object' && body !== null && ('result' in body || 'error' in body);
}

/** The endpoint's own words. Those of a revert are a contract's, and could say anything. */
function complaintOf({ error }: Answer): string {
  const message = String(error?.message ?? '');
  const returned = typeof error?.data === 'string' && error.data.includes('0x');
  return error?.code === 3 || returned || /revert/i.test(message) ? '' : message;
}

function throwIfLimited(answer: Answer): void {
  if (answer.error?.code === 429 || RATE_LIMIT.test(complaintOf(answer))) {
    throw new EndpointFailure('Rate limited');
  }
}

function nonsense({ status }: Reply): EndpointFailure {
  return new EndpointFailure(status === 200 ? 'The answer was not JSON-RPC' : `HTTP ${status}`);
}
