import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings, RequestError } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context as HonoContext } from 'hono';
import { z } from 'zod';
import { describeError } from '../db/errors.ts';
import { Authenticator, type Revocations, refuseIfRevoked } from './auth.ts';
import { Downloads } from './download.ts';
import { invalidRequest, parseInput, parseJson, parseQuery, readBytes, tooLarge } from './input.ts';
import { LIMITS } from './limits.ts';
import { errorReply, notFound, Problem } from './problem.ts';
import { ok, type Reply } from './reply.ts';
import type { ApiKey } from './roles.ts';
import type { BaseServices, Result, Route } from './route.ts';
import { checkScope } from './scope.ts';

interface ApiOptions<Services> {
  routes: readonly Route<Services>[];
  apiKeys: readonly ApiKey[];
  requestsPerSecond: number | null;
  load: Load;
}

/** What the requests in progress take up. APIs that follow each other in a process share it. */
interface Load {
  downloads: Downloads;
  bytesFree: { keyed: number; keyless: number };
}

export function idleLoad(): Load {
  const bytesFree = { keyed: LIMITS.bytesInFlight, keyless: LIMITS.keylessBytesInFlight };
  return { downloads: new Downloads(), bytesFree };
}

type Exchange = HonoContext<{ Bindings: HttpBindings }>;

const NOTHING = z.strictObject({});
const NO_BYTES = new Uint8Array();
const TRACE_ID = /^[\w.:-]{1,128}$/;

export function createApi<Services extends BaseServices & { keys: Revocations }>(
  services: Services,
  options: ApiOptions<Services>,
): RequestListener {
  const { clock, log } = services.context;
  const authenticator = new Authenticator(options.apiKeys, options.requestsPerSecond);
  const { downloads, bytesFree } = options.load;

  async function run(route: Route<Services>, caller: ApiKey, c: Exchange): Promise<Result> {
    const { incoming } = c.env;
    const params = parseInput(route.params ?? NOTHING, c.req.param());
    const query = parseInput(route.query ?? NOTHING, parseQuery(incoming.url ?? ''));
    const size = sizeOf(route, incoming);
    const share = route.access === 'public' ? 'keyless' : 'keyed';
    if (size > bytesFree[share]) {
      throw new Problem(503, 'overloaded', 'Too many requests are in progress. Repeat it later');
    }
    bytesFree[share] -= size;
    try {
      const bytes = size > 0 ? await readBytes(incoming, size) : NO_BYTES;
      // A body can be held back until after its key is revoked.
      if (size > 0 && share === 'keyed') await refuseIfRevoked(services.keys, caller, 'write');
      const body = route.rawBody ? undefined : parseInput(route.body ?? NOTHING, parseJson(bytes));
      const raw = { body: bytes, headers: incoming.headers };
      const call = { services, caller, params, query, body, raw };
      await checkScope(route, call);
      return await route.handle(call);
    } finally {
      bytesFree[share] += size;
    }
  }

  async function answer(route: Route<Services>, c: Exchange): Promise<Response> {
    const { headers } = c.env.incoming;
    const startedAt = clock.now();
    const traceId = traceIdOf(c);
    let actor: string | undefined;
    let failure: ReturnType<typeof describeError> | undefined;
    let reply: Reply | Response;
    try {
      const caller = await authenticator.authenticate(route, headers.authorization, {
        now: startedAt,
        revocations: services.keys,
      });
      actor = caller.name || undefined;
      const result = await run(route, caller, c);
      if ('chunks' in result) await downloads.send(result, c.env.outgoing, traceId);
      reply = 'chunks' in result ? ok(null) : result;
    } catch (error) {
      reply = errorReply(error);
      if (!(error instanceof Problem)) failure = describeError(error);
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
        error instanceof RequestError ? invalidRequest('The URL or the Host is malformed') : error;
      return respond(errorReply(cause), randomUUID());
    },
  });
}

/** The most bytes that the request's body can have. */
function sizeOf(
  { maxBytes = LIMITS.bodyBytes }: Pick<Route, 'maxBytes'>,
  { headers }: IncomingMessage,
): number {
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
