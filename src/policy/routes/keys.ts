import { z } from 'zod';
import { name, note, orNull, time, timeOf } from '../../http/fields.ts';
import { pageFromAll, pageSchema, paging } from '../../http/paging.ts';
import { notFound, Problem } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { ROLES } from '../../http/roles.ts';
import type { KeyState } from '../actions/keys.ts';
import { route } from '../services.ts';

const tag = 'Policy';

const limit = z.array(z.string()).nullable().meta({ description: 'Null is no limit.' });

const keySchema = z
  .object({
    name: z.string(),
    roles: z.array(z.enum(ROLES)),
    chains: limit,
    assets: limit,
    payoutsOnly: z.boolean(),
    expiresAt: time.nullable(),
    revokedAt: time.nullable(),
    revokedBy: z.string().nullable(),
  })
  .meta({ id: 'Key' });

function showKey(key: KeyState): z.output<typeof keySchema> {
  return {
    name: key.name,
    roles: [...key.roles],
    chains: key.chains ? [...key.chains] : null,
    assets: key.assets ? [...key.assets] : null,
    payoutsOnly: key.payoutsOnly ?? false,
    expiresAt: orNull(key.expiresAt ?? null, timeOf),
    revokedAt: orNull(key.revocation?.revokedAt ?? null, timeOf),
    revokedBy: key.revocation?.revokedBy ?? null,
  };
}

export const keyRoutes = [
  route({
    method: 'get',
    path: '/v1/keys',
    operationId: 'listKeys',
    tag,
    summary: 'List the API keys, without their secrets',
    access: ['operator', 'approver'],
    query: z.strictObject(paging),
    replies: {
      200: { description: "A page, in the config's order", schema: pageSchema(keySchema) },
    },
    async handle({ services: { keys }, query }) {
      return ok(pageFromAll('keys', (await keys.list()).map(showKey), query));
    },
  }),

  route({
    method: 'post',
    path: '/v1/keys/{name}/revoke',
    operationId: 'revokeKey',
    tag,
    summary: 'Revoke a key, for good',
    description:
      'Once it returns, no process takes a new request with that key. An operator can revoke any key, and any key itself.',
    access: 'any',
    params: z.object({ name }),
    body: z.strictObject({ note }),
    replies: { 200: { description: 'Revoked', schema: keySchema }, 404: 'Unknown' },
    scopes: ({ caller, params }) => (params.name === caller.name ? [] : [{}]),
    async handle({ services: { keys }, caller, params, body }) {
      if (params.name !== caller.name && !caller.roles.includes('operator')) {
        throw new Problem(403, 'forbidden', 'Revoking another key needs the role operator');
      }
      const key = await keys.revoke(params.name, { actor: caller.name, note: body.note });
      if (!key) throw notFound('key with that name');
      return ok(showKey(key));
    },
  }),
];
