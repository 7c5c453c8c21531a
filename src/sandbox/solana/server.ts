import { Faults, type LocalEndpoint, serveWithFaults } from '../faults.ts';
import type { Ledger } from './ledger.ts';
import { OVER_PLAN, RpcRefusal, SolanaNode } from './methods.ts';
import { Quirks } from './quirks.ts';
import { stringify } from './replies.ts';

export interface SolanaEndpoint extends LocalEndpoint {
  quirks: Quirks;
}

interface Call {
  id?: unknown;
  method: string;
  params?: unknown[];
}

/** One JSON-RPC endpoint on the ledger, with faults and quirks of its own. */
export async function serveNode(ledger: Ledger): Promise<SolanaEndpoint> {
  const faults = new Faults();
  const quirks = new Quirks();
  const node = new SolanaNode(ledger, faults, quirks);
  const endpoint = await serveWithFaults(
    {
      kindOf: ({ body }) => (body.includes('"sendTransaction"') ? 'send' : 'read'),
      async answer({ body }) {
        const headers = { 'content-type': 'application/json' };
        const reply: { error?: { code: number } } = answerAll(node, body.toString());
        const status = reply.error?.code === OVER_PLAN ? 413 : 200;
        return { status, headers, body: stringify(reply) };
      },
    },
    faults,
  );
  return { ...endpoint, quirks };
}

function answerAll(node: SolanaNode, body: string): object {
  try {
    const calls: Call | Call[] = JSON.parse(body);
    return Array.isArray(calls) ? calls.map((call) => answer(node, call)) : answer(node, calls);
  } catch {
    return { jsonrpc: '2.0', id: null, error: { code: -32700, message: 'Parse error' } };
  }
}

function answer(node: SolanaNode, { id, method, params = [] }: Call): object {
  try {
    if (method === 'constructor' || !Object.hasOwn(SolanaNode.prototype, method)) {
      throw new RpcRefusal(-32601, 'Method not found');
    }
    const result = Reflect.apply(node[method as keyof SolanaNode], node, params);
    return { jsonrpc: '2.0', id, result };
  } catch (thrown) {
    const { code, message, data } =
      thrown instanceof RpcRefusal ? thrown : new RpcRefusal(-32602, 'Invalid params');
    return { jsonrpc: '2.0', id, error: { code, message, data } };
  }
}
