import { readFileSync } from 'node:fs';
import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import type { Catalog } from './catalog.ts';
import { eventComponents, webhooksOf } from './openapi-events.ts';
import { problemSchema } from './problem.ts';
import type { Route, Success } from './route.ts';

export type OpenApi = ReturnType<OpenAPIHono['getOpenAPI31Document']>;

const MANIFEST = new URL('../../package.json', import.meta.url);

const INTRODUCTION = `Amounts are decimal strings in whole units, and are never rounded. Times are \
RFC 3339. An unknown field or query parameter is a 400. After a 429, a 503 or no reply, repeat the \
same request. Branch on a withdrawal's \`outcome\`: every other enum may grow.

## Authentication

Send one of the config's \`apiKeys\` as \`Authorization: Bearer KEY\`. A route's \`security\` lists the \
roles that may call it, and naming no role lets any key. A missing or wrong key is a 401, and a missing role \
a 403. \`GET /v1/me\` shows a key's roles. On the page at \`/docs\`, put the key in "Bearer Token" to \
try a route: the call is real.`;

export function openApiOf(routes: readonly Route[], { events, errors }: Catalog): OpenApi {
  const app = new OpenAPIHono();
  const registry = app.openAPIRegistry;
  registry.registerComponent('securitySchemes', 'apiKey', { type: 'http', scheme: 'bearer' });
  for (const route of routes) registry.registerPath(operationOf(route));
  for (const webhook of webhooksOf(events)) registry.registerWebhook(webhook);

  const { version, description: summary, license } = JSON.parse(readFileSync(MANIFEST, 'utf8'));
  const info = {
    title: 'Sluice',
    version,
    summary,
    description: INTRODUCTION,
    license: { name: license, url: `https://spdx.org/licenses/${license}.html` },
  };
  const document = app.getOpenAPI31Document({
    openapi: '3.1.0',
    info,
    servers: [{ url: '/', description: 'The gateway that serves this document' }],
  });
  const schemas = {
    ...document.components?.schemas,
    ...eventComponents(events),
    ErrorCode: errorCodeOf(errors),
  };
  return { ...document, components: { ...document.components, schemas } };
}

/** Not an `enum`, which would make a generated client throw at a code that is newer than it. */
function errorCodeOf(errors: Catalog['errors']) {
  const codes = Object.keys(errors).toSorted();
  const lines = codes.map((code) => `- \`${code}\`: ${errors[code]}.`);
  const lead =
    'Stable. Branch on this, and not on `detail`. A 409 or a 503 may also carry the code of a failure at an endpoint, a signer or a provider.';
  return {
    type: 'string' as const,
    description: [lead, '', ...lines].join('\n'),
    'x-extensible-enum': codes,
  };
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
  const others = {
    '4XX': responseOf('A bad request, a missing key or role, or a limit'),
    default: responseOf('An outage'),
  };
  return {
    method,
    path,
    operationId,
    tags: [tag],
    summary,
    description,
    security: securityOf(access),
    request: { params, query, body },
    responses: { ...Object.fromEntries(replies), ...others },
  };
}

function responseOf(reply: string | Success): RouteConfig['responses'][string] {
  if (typeof reply === 'string') {
    const content = { 'application/problem+json': { schema: problemSchema } };
    return { description: reply, content };
  }
  const { description, schema, mediaTypes = ['application/json'], textTypes = [] } = reply;
  const content = [
    ...mediaTypes.map((type) => [type, { schema }]),
    ...textTypes.map((type) => [type, { schema: { type: 'string' } }]),
  ];
  return { description, content: Object.fromEntries(content) };
}

function securityOf(access: Route['access']): RouteConfig['security'] {
  if (access === 'public') return [];
  return access === 'any' ? [{ apiKey: [] }] : access.map((role) => ({ apiKey: [role] }));
}
