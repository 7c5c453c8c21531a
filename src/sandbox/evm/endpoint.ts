import { setTimeout as sleep } from 'node:timers/promises';
import type { Hex } from 'viem';
import { Faults, jsonReply, type LocalEndpoint, serveWithFaults } from '../faults.ts';
import { NodeError } from './anvil.ts';
import { type LogLimits, noLogLimits } from './logs.ts';
import type { EvmNode } from './node.ts';
import { NodeView, unknownMethod } from './view.ts';

export interface RpcCall {
  id: unknown;
  method: string;
  params?: unknown[];
}

/** What a test may change about one endpoint, beyond its `faults`. */
export interface Quirks {
  /** The most calls that it takes in one batch. Zero refuses every batch. */
  maxBatch: number;
  /** Methods that it does not have. */
  missing: Set<string>;
  logs: LogLimits;
  /** How many of the newest blocks it has state for. geth's full node keeps 128. */
  stateBlocks: number;
  /** How long each send takes, one after another, as at Arbitrum's sequencer. */
  sendMs: number;
  /** Stands in front of each call. It may answer by itself, or throw a `NodeError`. */
  intercept(call: RpcCall, answer: () => Promise<unknown>): Promise<unknown>;
}

export interface EvmEndpoint extends LocalEndpoint {
  readonly quirks: Quirks;
  /** How often each method was called. Each call in a batch counts. */
  readonly calls: Map<string, number>;
}

export async function serveNode(node: EvmNode): Promise<EvmEndpoint> {
  const faults = new Faults();
  const { plan } = faults;
  const calls = new Map<string, number>();
  const quirks: Quirks = {
    maxBatch: 1000,
    missing: new Set(),
    logs: noLogLimits(),
    stateBlocks: Number.POSITIVE_INFINITY,
    sendMs: 0,
    intercept: (_call, answer) => answer(),
  };

  const reply = async (call: RpcCall): Promise<object> => {
    const { id, method, params = [] } = call;
    calls.set(method, (calls.get(method) ?? 0) + 1);
    const answer = (): Promise<unknown> =>
      method === 'eth_sendRawTransaction'
        ? node.accept(params[0] as Hex)
        : new NodeView(node, faults.lag, quirks.stateBlocks).read(method, params, quirks.logs);
    try {
      if (plan.refuses === 'call' && !plan.admit(1)) {
        throw new NodeError(`${plan.callsPerSecond}/second request limit reached`, -32007);
      }
      if (quirks.sendMs > 0 && method === 'eth_sendRawTransaction') await sleep(quirks.sendMs);
      if (quirks.missing.has(method)) throw unknownMethod(method);
      return { jsonrpc: '2.0', id, result: await quirks.intercept(call, () => node.alone(answer)) };
    } catch (error) {
      if (!(error instanceof NodeError)) throw error;
      return failure(id, error);
    }
  };

  const endpoint = await serveWithFaults(
    {
      kindOf: ({ body }) => (body.includes('"eth_sendRawTransaction"') ? 'send' : 'read'),
      callsIn: ({ body }) =>
        plan.refuses === 'call' ? 0 : body.toString().split('"jsonrpc"').length - 1,
      async answer({ body }) {
        const message: RpcCall | RpcCall[] = JSON.parse(body.toString());
        if (!Array.isArray(message)) return jsonReply(await reply(message));
        if (message.length > quirks.maxBatch) {
          return jsonReply(failure(null, new NodeError('batch too large', -32600)));
        }
        const replies: object[] = [];
        for (const call of message) replies.push(await reply(call));
        return jsonReply(replies);
      },
    },
    faults,
  );
  return { ...endpoint, quirks, calls };
}

function failure(id: unknown, { code, message, data }: NodeError): object {
  return { jsonrpc: '2.0', id, error: { code, message, data } };
}
