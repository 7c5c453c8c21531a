import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LocalService } from './faults.ts';

/** One request to a stand-in, and the stand-in's own reply, before any fault is applied. */
export interface Exchange {
  method: string;
  /** With its query. */
  path: string;
  request: string;
  status: number;
  reply: string;
}

/** Where `npm run check:spec` asks for it, writes down what a vendor's stand-in hears and says. */
export function recordTraffic(vendor: string, service: LocalService): LocalService {
  const folder = process.env.SLUICE_TRAFFIC_FOLDER;
  if (!folder) return service;
  const file = join(folder, `${vendor}.${process.pid}.jsonl`);
  return {
    kindOf: (request) => service.kindOf(request),
    async answer(request) {
      const reply = await service.answer(request);
      const exchange: Exchange = {
        method: request.method,
        path: request.path,
        request: request.body.toString(),
        status: reply.status,
        reply: Buffer.from(reply.body).toString(),
      };
      appendFileSync(file, `${JSON.stringify(exchange)}\n`);
      return reply;
    },
  };
}
