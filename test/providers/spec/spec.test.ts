import { expect, test } from 'vitest';
import { Spec } from './spec.ts';

const json = (schema) => ({ content: { 'application/json': { schema } } });
const thing = { $ref: '#/components/schemas/Thing' };
const spec = new Spec({
  servers: [{ url: 'https://vendor.example/v1' }],
  paths: {
    '/things/{id}': {
      parameters: [{ in: 'path', name: 'id', schema: { type: 'string', pattern: '^[0-9]+$' } }],
      put: {
        parameters: [{ in: 'query', name: 'limit', schema: { type: 'integer', maximum: 5 } }],
        requestBody: { required: true, ...json(thing) },
        responses: { 200: json({ type: 'array', items: thing }) },
      },
    },
    '/things/all': { put: { responses: { 204: {} } } },
  },
  components: {
    schemas: {
      Thing: {
        allOf: [
          { type: 'object', required: ['id'], properties: { id: { type: 'string' } } },
          { properties: { note: { type: 'string', nullable: true } } },
        ],
      },
    },
  },
});

const clean = {
  method: 'PUT',
  path: '/v1/things/1?limit=5',
  request: '{"id":"1","note":null}',
  status: 200,
  reply: '[{"id":"1"}]',
};

test.each([
  [{}, []],
  [{ path: '/v1/things/all', request: '', status: 204, reply: '' }, []],
  [{ method: 'GET' }, ['GET /v1/things/1: no such route']],
  [{ path: '/v1/things/x' }, ['PUT /things/{id} path id: must match pattern "^[0-9]+$"']],
  [{ path: '/v1/things/1?limit=6' }, ['PUT /things/{id} query limit: must be <= 5']],
  [{ path: '/v1/things/1?page=2' }, ['PUT /things/{id} query page: not in the spec']],
  [{ request: '' }, ['PUT /things/{id} request: needs a body']],
  [{ request: '{}' }, ["PUT /things/{id} request: must have required property 'id'"]],
  [{ status: 404 }, ['PUT /things/{id} reply 404: not in the spec']],
  [{ reply: '[{"id":1}]' }, ['PUT /things/{id} reply 200 /*/id: must be string']],
  [{ reply: '[{"id":"1","more":1}]' }, ['PUT /things/{id} reply 200 /*/more: not in the spec']],
])('an exchange changed by %j deviates by %j', (change, deviations) => {
  expect(spec.deviationsOf({ ...clean, ...change })).toEqual(deviations);
});
