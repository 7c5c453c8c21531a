import { z } from 'zod';
import type { Catalog } from '../catalog.ts';
import type { OpenApi } from '../openapi.ts';
import { REFERENCE_PAGE, REFERENCE_POLICY } from '../reference-page.ts';
import { ok } from '../reply.ts';
import { ROLES } from '../roles.ts';
import { type Route, route } from '../route.ts';
import { isLimited } from '../scope.ts';

const tag = 'Service';

/** What the API says about itself. `all` gives every route, these included. */
export function referenceRoutes(all: () => readonly Route[], catalog: Catalog): Route[] {
  let made: Promise<OpenApi> | undefined;
  const document = (): Promise<OpenApi> => {
    made ??= import('../openapi.ts').then(({ openApiOf }) => openApiOf(all(), catalog));
    return made;
  };
  return [
    route({
      method: 'get',
      path: '/v1/me',
      operationId: 'getCaller',
      tag,
      summary: "Read your key's name and roles",
      access: 'any',
      replies: {
        200: {
          description: 'The key',
          schema: z.object({
            name: z.string(),
            roles: z.array(z.enum(ROLES)),
            limited: z.boolean().meta({ description: 'It may act only on some chains or assets.' }),
          }),
        },
      },
      scopes: () => [],
      handle: async ({ caller }) =>
        ok({ name: caller.name, roles: caller.roles, limited: isLimited(caller) }),
    }),

    route({
      method: 'get',
      path: '/openapi.json',
      operationId: 'getOpenApi',
      tag,
      summary: 'Read this API in OpenAPI 3.1',
      access: 'public',
      replies: { 200: { description: 'The document', schema: z.record(z.string(), z.unknown()) } },
      handle: async () => ok(await document()),
    }),

    route({
      method: 'get',
      path: '/docs',
      operationId: 'getReference',
      tag,
      summary: 'Read this API as a web page',
      access: 'public',
      replies: { 200: { description: 'The page', schema: z.string(), mediaTypes: ['text/html'] } },
      async handle() {
        const headers = {
          'content-type': 'text/html; charset=utf-8',
          'content-security-policy': REFERENCE_POLICY,
        };
        return new Response(REFERENCE_PAGE, { headers });
      },
    }),
  ];
}
