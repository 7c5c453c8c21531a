import { z } from 'zod';
import { destination, name, time, timeOf, userId } from '../../http/fields.ts';
import { parseInput } from '../../http/input.ts';
import { LIMITS } from '../../http/limits.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { errorReply, problemSchema } from '../../http/problem.ts';
import { ok, type Reply } from '../../http/reply.ts';
import type { Call } from '../../http/route.ts';
import { type DepositAddress, listDepositAddresses } from '../queries/addresses.ts';
import { type DepositServices, route } from '../services.ts';
import { requireDeposits, showResult } from '../views.ts';

const tag = 'Deposits';

const schema = z
  .object({
    id: z.string(),
    chain: z.string(),
    address: z.string(),
    memo: z.string().nullable(),
    userId: z.string(),
    made: z.boolean().meta({ description: 'Sluice made it. It collects from no other.' }),
    createdAt: time,
  })
  .meta({ id: 'DepositAddress' });

const request = z
  .strictObject({
    chain: name,
    userId,
    address: destination.shape.address
      .optional()
      .meta({ description: 'One of your own. Without it, Sluice makes one.' }),
    memo: destination.shape.memo,
  })
  .refine(({ address, memo }) => address !== undefined || typeof memo !== 'string', {
    path: ['memo'],
    error: 'needs an address',
  })
  .meta({ id: 'DepositAddressRequest' });

const batchOf = <Item extends z.ZodType>(item: Item) =>
  z.strictObject({ items: z.array(item).min(1).max(LIMITS.batchItems) });

function showAddress(stored: DepositAddress): z.output<typeof schema> {
  const { id, chain, address, memo, userId, issuer, createdAt } = stored;
  return { id, chain, address, memo, userId, made: issuer !== null, createdAt: timeOf(createdAt) };
}

async function add(call: Call<DepositServices>, body: z.output<typeof request>): Promise<Reply> {
  return showResult(await requireDeposits(call).addAddress(body, call.caller.name), showAddress);
}

export const depositAddressRoutes = [
  route({
    method: 'post',
    path: '/v1/deposit-addresses',
    operationId: 'addDepositAddress',
    tag,
    summary: "Get a user's address, or say whose deposits one of your own receives",
    description:
      'A user gets the same address and memo at every call. Where Sluice can scan the chain, it watches the address from now on.',
    access: ['ledger'],
    body: request,
    replies: {
      200: { description: 'Made or registered before, for the same user', schema },
      201: { description: 'Made or registered', schema },
      409: '`cannot_collect`, `registration_disabled`, `user_conflict` or `deposits_disabled`',
    },
    handle: (call) => add(call, call.body),
  }),

  route({
    method: 'post',
    path: '/v1/deposit-addresses/batch',
    operationId: 'addDepositAddresses',
    tag,
    summary: 'Make or register many',
    description: 'Items are answered one by one, in order. The batch is not atomic.',
    access: ['ledger'],
    body: batchOf(z.unknown()),
    documentedBody: batchOf(request),
    maxBytes: LIMITS.batchBytes,
    replies: {
      200: {
        description: 'What each item alone would have been answered',
        schema: z.object({
          results: z.array(z.object({ status: z.int(), body: z.union([schema, problemSchema]) })),
        }),
      },
      409: '`deposits_disabled`',
    },
    async handle(call) {
      requireDeposits(call);
      const addOne = async (item: unknown): Promise<Reply> => add(call, parseInput(request, item));
      const results = call.body.items.map((item) => addOne(item).catch(errorReply));
      return ok({ results: await Promise.all(results) });
    },
  }),

  route({
    method: 'get',
    path: '/v1/deposit-addresses',
    operationId: 'listDepositAddresses',
    tag,
    summary: 'List addresses, newest first',
    access: 'any',
    query: z.strictObject({ chain: name.optional(), userId: name.optional(), ...paging }),
    replies: { 200: { description: 'A page', schema: pageSchema(schema) } },
    async handle({ services: { context }, query }) {
      const page = pageQuery('deposit-addresses', query);
      const { items, next } = await listDepositAddresses(context.database, query, page);
      return ok(pageBody('deposit-addresses', items.map(showAddress), next));
    },
  }),
];
