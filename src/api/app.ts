import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings, RequestError } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context as HonoContext } from 'hono';
import { z } from 'zod';
import type { ApiKey } from '../core/roles.ts';
import { describe } from '../engine/context.ts';
import { Door } from './door.ts';
import { Downloads } from './download.ts';
import { check, invalid, parseJson, parseQuery, readBytes, tooLarge } from './input.ts';
import { LIMITS } from './limits.ts';
import { notFound, Problem, replyTo } from './problem.ts';
import { type Call, ok, type Reply, type Result, type Route } from './route.ts';
import type { Services } from './services.ts';

interface ApiOptions {
  routes: readonly Route[];
  apiKeys: readonly ApiKey[];
  requestsPerSecond: number | null;
}

type Exchange = HonoContext<{ Bindings: HttpBindings }>;

const NOTHING = z.strictObject({});
const NO_BYTES = new Uint8Array();
const TRACE_ID = /^[\w.:-]{1,128}$/;

export function createApi(services: Services, options: ApiOptions): RequestListener {
  const { clock, log } = services.context;
  const door = new Door(options.apiKeys, options.requestsPerSecond, clock);
  const downloads = new Downloads();
  const bytesFree = { keyed: LIMITS.bytesInHand, keyless: LIMITS.keylessBytesInHand };

  async function run(route: Route, caller: Call['caller'], c: Exchange): Promise<Result> {
    const { incoming } = c.env;
    const params = check(route.params ?? NOTHING, c.req.param());
    const query = check(route.query ?? NOTHING, parseQuery(incoming.url ?? ''));
    const size = sizeOf(route, incoming);
    const share = route.access === 'public' ? 'keyless' : 'keyed';
    if (size > bytesFree[share]) {
      throw new Problem(503, 'overloaded', 'Too many requests are in hand. Repeat it later');
    }
    bytesFree[share] -= size;
    try {
      const bytes = size > 0 ? await readBytes(incoming, size) : NO_BYTES;
      const body = route.opaque ? undefined : check(route.body ?? NOTHING, parseJson(bytes));
      const raw = { body: bytes, headers: incoming.headers };
      return await route.handle({ services, caller, params, query, body, raw });
    } finally {
      bytesFree[share] += size;
    }
  }

  async function answer(route: Route, c: Exchange): Promise<Response> {
    const { headers } = c.env.incoming;
    const startedAt = clock.now();
    const traceId = traceIdOf(c);
    let actor: string | undefined;
    let failure: ReturnType<typeof describe> | undefined;
    let reply: Reply | Response;
    try {
      const caller = door.admit(route.access, headers.authorization);
      actor = caller.name || undefined;
      const result = await run(route, caller, c);
      if ('chunks' in result) await downloads.send(result, c.env.outgoing, traceId);
      reply = 'chunks' in result ? ok(null) : result;
    } catch (error) {
      reply = replyTo(error);
      if (!(error instanceof Problem)) failure = describe(error);
    }
    const { status } = reply;
    const ms = clock.now() - startedAt;
    // The route's pattern and not its URL, which holds users' text.
    const line = { traceId, method: route.method, route: route.path, status, ms, actor };
    if (failure) log.error({ ...line, ...failure }, 'request failed');
    else if (route.method === 'get' && status < 400) log.debug(line, 'request');
    else log.info(line, 'request');
    return c.env.outgoing.headersSent ? RESPONSE_ALREADY_SENT : respond(reply, traceId);
  }

  const app = new Hono<{ Bindings: HttpBindings }>();
  for (const route of options.routes) {
    app.on(route.method, route.path.replace(/{(\w+)}/g, ':$1'), (c) => answer(route, c));
  }
  app.notFound((c) => respond(notFound('such route').reply, traceIdOf(c)));
  return getRequestListener((request, env) => app.fetch(request, env), {
    errorHandler(error) {
      const cause =
        error instanceof RequestError ? invalid('The URL or the Host is malformed') : error;
      return respond(replyTo(cause), randomUUID());
    },
  });
}

/** The most bytes that the request's body can have. */
function sizeOf({ maxBytes = LIMITS.bodyBytes }: Route, { headers }: IncomingMessage): number {
  if (headers['transfer-encoding']) return maxBytes;
  const declared = Number(headers['content-length'] ?? 0);
  if (declared > maxBytes) throw tooLarge(maxBytes);
  return declared;
}

function traceIdOf(c: Exchange): string {
  const given = c.env.incoming.headers['x-request-id'];
  return typeof given === 'string' && TRACE_ID.test(given) ? given : randomUUID();
}

function respond(reply: Reply | Response, traceId: string): Response {
  if (reply instanceof Response) {
    reply.headers.set('x-request-id', traceId);
    reply.headers.set('x-content-type-options', 'nosniff');
    return reply;
  }
  const { status, body } = reply;
  const headers: Record<string, string> = {
    'content-type': status < 400 ? 'application/json' : 'application/problem+json',
    'cache-control': 'no-store',
    'x-request-id': traceId,
  };
  if (status === 401) headers['www-authenticate'] = 'Bearer';
  if (status === 429 || status === 503) headers['retry-after'] = '1';
  return new Response(JSON.stringify(body), { status, headers });
}
