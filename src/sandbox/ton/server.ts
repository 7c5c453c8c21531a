import { z } from 'zod';
import {
  Faults,
  jsonReply,
  type LocalEndpoint,
  type LocalService,
  serveWithFaults,
} from '../faults.ts';
import type { Ledger } from './ledger.ts';
import { Liteservers, Refusal } from './liteservers.ts';
import { methods } from './methods.ts';

export interface TonEndpoint extends LocalEndpoint {
  liteservers: Liteservers;
}

const call = z.object({ id: z.unknown(), method: z.string(), params: z.unknown() });

/** One JSON-RPC endpoint of toncenter's, with faults and liteservers of its own. */
export async function serveNode(ledger: Ledger): Promise<TonEndpoint> {
  const faults = new Faults();
  const liteservers = new Liteservers();
  const service: LocalService = {
    kindOf: ({ body }) => (body.includes('"sendBoc"') ? 'send' : 'read'),
    async answer(request) {
      try {
        const { id, method: name, params } = call.parse(JSON.parse(request.body.toString()));
        const run = Object.hasOwn(methods, name) ? methods[name] : undefined;
        if (!run) return jsonReply({ ok: false, error: 'Unknown method', id }, 422);
        const view = { ledger, liteservers, height: Math.max(0, ledger.height - faults.lag) };
        return jsonReply({ ok: true, result: await run(view, params), jsonrpc: '2.0', id });
      } catch (error) {
        const code = statusOf(error);
        const text = error instanceof Error ? error.message : String(error);
        return jsonReply({ ok: false, error: liteservers.errorText ?? text, code }, code);
      }
    },
  };
  return { ...(await serveWithFaults(service, faults)), liteservers };
}

function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  return error instanceof z.ZodError ? 422 : 500;
}
