import { routes } from '../../../src/app/routes.ts';
import { parseInput } from '../../../src/http/input.ts';
import { Problem } from '../../../src/http/problem.ts';
import type { Reply } from '../../../src/http/reply.ts';
import { KEYS, type KeyName } from '../world/config.ts';
import type { Services } from './process.ts';

export interface Input {
  params?: object;
  body?: object;
}

export interface Answer {
  status: number;
  body: { id: string; code?: string; [field: string]: unknown };
}

const OPERATIONS = new Map(routes.map((route) => [route.operationId, route]));

/** Runs a route's own checks and its handler, as for a caller whose key has been accepted. */
export async function operate(
  services: Services,
  name: KeyName,
  operationId: string,
  { params = {}, body = {} }: Input,
): Promise<Answer> {
  const route = OPERATIONS.get(operationId);
  if (!route) throw new Error(`The API has no ${operationId}`);
  const call = {
    services,
    caller: { name, roles: KEYS[name] },
    params: route.params ? parseInput(route.params, params) : {},
    query: {},
    body: route.body && parseInput(route.body, body),
    raw: { body: new Uint8Array(), headers: {} },
  };
  const reply = await route.handle(call).catch((error: unknown) => {
    if (error instanceof Problem) return error.reply;
    throw error;
  });
  return reply as Reply as Answer;
}
