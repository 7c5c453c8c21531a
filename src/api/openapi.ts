import { readFileSync } from 'node:fs';
import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import { problemSchema } from './problem.ts';
import type { Route, Success } from './route.ts';

export type OpenApi = ReturnType<OpenAPIHono['getOpenAPI31Document']>;

const MANIFEST = new URL('../../package.json', import.meta.url);

const INTRODUCTION = `Amounts are decimal strings in whole units, and are never rounded. Times are \
RFC 3339. An unknown field or query parameter is a 400. After a 429, a 503 or no reply, repeat the \
same request. Branch on a withdrawal's \`outcome\`: every other enum may grow.`;

export function openApiOf(routes: readonly Route[]): OpenApi {
  const app = new OpenAPIHono();
  const registry = app.openAPIRegistry;
  registry.registerComponent('securitySchemes', 'apiKey', { type: 'http', scheme: 'bearer' });
  for (const route of routes) registry.registerPath(operationOf(route));
  const { version, description: summary } = JSON.parse(readFileSync(MANIFEST, 'utf8'));
  const info = { title: 'Sluice', version, summary, description: INTRODUCTION };
  return app.getOpenAPI31Document({ openapi: '3.1.0', info });
}

function operationOf(route: Route): RouteConfig {
  const { method, path, operationId, tag, summary, description, access, params, query } = route;
  const schema = route.documentedBody ?? route.body;
  const body = schema && {
    required: !schema.safeParse({}).success,
    content: { 'application/json': { schema } },
  };
  const replies = Object.entries(route.replies).map(([status, reply]) => [
    status,
    responseOf(reply),
  ]);
  const others = responseOf('A bad request, a missing key or role, a limit, or an outage');
  return {
    method,
    path,
    operationId,
    tags: [tag],
    summary,
    description,
    security: securityOf(access),
    request: { params, query, body },
    responses: { ...Object.fromEntries(replies), default: others },
  };
}

function responseOf(reply: string | Success): RouteConfig['responses'][string] {
  if (typeof reply === 'string') {
    const content = { 'application/problem+json': { schema: problemSchema } };
    return { description: reply, content };
  }
  const { description, schema, mediaTypes = ['application/json'] } = reply;
  return { description, content: Object.fromEntries(mediaTypes.map((type) => [type, { schema }])) };
}

function securityOf(access: Route['access']): RouteConfig['security'] {
  if (access === 'public') return [];
  return access === 'any' ? [{ apiKey: [] }] : access.map((role) => ({ apiKey: [role] }));
}
