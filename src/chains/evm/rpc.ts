import { BackendError } from '../../core/errors.ts';
import type { Clock } from '../../core/runtime.ts';
import { hasElapsed } from '../../core/time.ts';
import { AccessDenied, EndpointFailure, TimedOut } from '../kit/failure.ts';
import { type HttpReply, parseJson } from '../kit/http.ts';
import { answersIn, type RpcAnswer, refusalIn } from '../kit/json-rpc.ts';
import type { SizeLimit } from '../kit/size-limit.ts';
import type { CallKind } from '../kit/throttle.ts';
import type { Transport } from '../kit/transport.ts';

const LARGEST_BATCH = 100;
const REMEMBER_MISSING_MS = 600_000;
/** Arbitrum's sequencer answers a send once it is in a block, and takes a batch's one by one. */
const SLOWEST_SEND_MS = 250;
/** A batch is sized to take this share of the timeout. */
const SHARE_OF_TIMEOUT = 1 / 3;
/** Their answers are megabytes, which a node may have to compute. */
const SLOW = { methods: /^(eth_getBlockReceipts|debug_|trace_)/, timeouts: 6 };
/** Plans leave these out, and say so with the same statuses as for a wrong key. */
const OPTIONAL = /^(eth_(getBlockReceipts|getLogs|feeHistory|maxPriority)|debug_|trace_)/;
const NO_SUCH_METHOD = /method.*(not (exist|found|available|allowed|supported)|unsupported)/i;
/** QuickNode's. On Solana the same code is a node's own. */
const RATE_LIMIT_CODE = -32007;

export type RpcCall = readonly [method: string, ...params: unknown[]];

/** The node answered, and the answer was no. That says nothing against the endpoint. */
export class RpcError extends BackendError {
  constructor(
    message: string,
    readonly reverted = false,
  ) {
    super('node_error', message);
  }
}

/** Stands for the answer to a call that must be made again. */
const AGAIN = Symbol();

/** One endpoint's JSON-RPC. It learns how large a batch, and which methods, the endpoint takes. */
export class Rpc {
  readonly #transport: Transport;
  readonly #clock: Clock;
  readonly #batchLimit: SizeLimit;
  readonly #missingAt = new Map<string, number>();
  #pooled: { calls: RpcCall[]; answers: Promise<unknown[]> } | undefined;
  readonly #msPerCall: Record<CallKind, number> = { send: SLOWEST_SEND_MS, read: 0 };

  constructor(transport: Transport, clock: Clock) {
    this.#transport = transport;
    this.#clock = clock;
    this.#batchLimit = transport.sizeLimit('calls in a batch', LARGEST_BATCH);
  }

  sizeLimit(name: string, largest: number): SizeLimit {
    return this.#transport.sizeLimit(name, largest);
  }

  get batchSize(): number {
    return this.#batchLimit.size;
  }

  lacks(method: string): boolean {
    const at = this.#missingAt.get(method);
    return at !== undefined && !hasElapsed(REMEMBER_MISSING_MS, at, this.#clock.now());
  }

  /** A method, or another ability by a name of the caller's. It is tried again after a while. */
  noteMissing(method: string): void {
    this.#missingAt.set(method, this.#clock.now());
  }

  async call<Result = string>(...call: RpcCall): Promise<Result> {
    const [answer] = await this.batch<Result>([call]);
    return orThrow(answer as Result | RpcError);
  }

  /**
   * The calls leave in the order given, in as many requests as the endpoint's limits make it, and
   * each succeeds or fails alone. Two answers may come from two nodes.
   */
  async batch<Result = string>(calls: readonly RpcCall[]): Promise<(Result | RpcError)[]> {
    const results: unknown[] = [];
    for (let waiting = [...calls.keys()]; waiting.length > 0; ) {
      const answers = await this.#request(waiting.map((index) => calls[index] as RpcCall));
      waiting = waiting.filter((index, place) => {
        const answered = place < answers.length && answers[place] !== AGAIN;
        if (answered) results[index] = answers[place];
        return !answered;
      });
    }
    return results as (Result | RpcError)[];
  }

  /** As `batch`, for small reads that many lanes make at one moment, which then share requests. */
  async pooled(calls: readonly RpcCall[]): Promise<(string | RpcError)[]> {
    if (!this.#pooled) {
      const all: RpcCall[] = [];
      const answers = new Promise(setImmediate).then(() => {
        this.#pooled = undefined;
        return this.batch(all);
      });
      this.#pooled = { calls: all, answers };
    }
    const end = this.#pooled.calls.push(...calls);
    return (await this.#pooled.answers).slice(end - calls.length, end) as (string | RpcError)[];
  }

  /** Answers for the first few of `waiting`. */
  async #request(waiting: readonly RpcCall[]): Promise<unknown[]> {
    const kind = waiting[0]?.[0] === 'eth_sendRawTransaction' ? 'send' : 'read';
    const { timeoutMs } = this.#transport;
    const fitting = Math.floor((timeoutMs * SHARE_OF_TIMEOUT) / this.#msPerCall[kind]);
    const offered = waiting.slice(0, Math.max(1, Math.min(fitting, this.batchSize)));
    const methods = offered.map(([method]) => method);
    const timeouts = methods.some((method) => SLOW.methods.test(method)) ? SLOW.timeouts : 1;
    let calls = offered;
    try {
      return await this.#transport.exchange({
        kind,
        methods,
        encode: (count) => {
          calls = offered.slice(0, count);
          const envelopes = calls.map(envelope);
          const body = JSON.stringify(count === 1 ? envelopes[0] : envelopes);
          return { body, timeoutMs: timeoutMs * timeouts };
        },
        decode: (reply, count, elapsedMs) => {
          this.#msPerCall[kind] = elapsedMs / count / timeouts;
          const result = this.#decode(calls, reply);
          return { result, refused: result.filter((answer) => answer === AGAIN).length };
        },
      });
    } catch (error) {
      if (error instanceof AccessDenied) this.#batchLimit.forget();
      if (error instanceof TimedOut) this.#msPerCall[kind] = (2 * timeoutMs) / calls.length;
      throw error;
    }
  }

  /** Empty if the endpoint will not take so many at once. */
  #decode(calls: readonly RpcCall[], reply: HttpReply): unknown[] {
    const { status } = reply;
    const answers = answersIn(parseJson(reply.body.toString()));
    if (status >= 500) throw this.#transport.failureOf(reply);
    const [first] = calls;
    if (first && calls.length === 1) return [this.#decodeOne(first[0], answers[0], reply)];

    const byId = new Map(answers.map((answer) => [answer.id, answer]));
    const complete = status < 400 && calls.every((_, id) => byId.has(id));
    if (complete && !answers.some((answer) => /batch/i.test(complaintOf(answer)))) {
      return calls.map(([method], id) => this.#unwrap(method, byId.get(id) ?? {}));
    }
    if (answers.some((answer) => refusalOf(answer) === 'rate')) return calls.map(() => AGAIN);
    const optional = calls.some(([method]) => OPTIONAL.test(method));
    // Hosts also answer 403 to a batch that the plan does not allow.
    const outright = (status === 401 || status === 402) && !optional;
    if (outright || (answers.length === 0 && ![400, 403, 405, 413].includes(status))) {
      throw status === 200 ? notJsonRpc() : this.#transport.failureOf(reply);
    }
    this.#batchLimit.refused(calls.length);
    return [];
  }

  #decodeOne(method: string, answer: RpcAnswer | undefined, reply: HttpReply): unknown {
    if (answer && refusalOf(answer) === 'rate') return AGAIN;
    const failure = reply.status === 200 ? undefined : this.#transport.failureOf(reply);
    const denied = failure instanceof AccessDenied;
    if (OPTIONAL.test(method) && (denied || reply.status === 413)) {
      if (denied) this.noteMissing(method);
      return new RpcError(`${method}: HTTP ${reply.status}`);
    }
    if (answer && !denied) return this.#unwrap(method, answer);
    throw failure ?? notJsonRpc();
  }

  #unwrap(method: string, answer: RpcAnswer): unknown {
    if (!answer.error) return answer.result;
    const refusal = refusalOf(answer);
    if (refusal === 'rate') return AGAIN;
    const message = `${method}: ${this.#transport.redact(String(answer.error.message ?? answer.error))}`;
    if (refusal === 'access' && !OPTIONAL.test(method)) throw new AccessDenied(message);
    if (answer.error.code === -32601 || NO_SUCH_METHOD.test(complaintOf(answer))) {
      this.noteMissing(method);
    }
    return new RpcError(message, isRevert(answer));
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

/** The endpoint's own words. Those of a revert are a contract's, and could say anything. */
function complaintOf(answer: RpcAnswer): string {
  return isRevert(answer) ? '' : String(answer.error?.message ?? '');
}

function isRevert({ error }: RpcAnswer): boolean {
  const returned = typeof error?.data === 'string' && error.data.includes('0x');
  return error?.code === 3 || returned || /revert/i.test(String(error?.message));
}

function refusalOf(answer: RpcAnswer): 'rate' | 'access' | undefined {
  if (!answer.error) return undefined;
  const { code } = answer.error;
  return refusalIn(code, complaintOf(answer)) ?? (code === RATE_LIMIT_CODE ? 'rate' : undefined);
}

function notJsonRpc(): EndpointFailure {
  return new EndpointFailure('The answer was not JSON-RPC');
}
