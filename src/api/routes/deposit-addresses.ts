import { z } from 'zod';
import { type DepositAddress, listDepositAddresses } from '../../store/deposit-addresses.ts';
import { destination, name, time, timeOf, userId } from '../fields.ts';
import { listed, listOf, pageQuery, paging } from '../paging.ts';
import { ok, route } from '../route.ts';
import { deskOf, showHandled } from '../views/deposit.ts';

const tag = 'Deposits';

const schema = z
  .object({
    id: z.string(),
    chain: z.string(),
    address: z.string(),
    memo: z.string().nullable(),
    userId: z.string(),
    createdAt: time,
  })
  .meta({ id: 'DepositAddress' });

function showAddress(stored: DepositAddress): z.output<typeof schema> {
  const { id, chain, address, memo, userId, createdAt } = stored;
  return { id, chain, address, memo, userId, createdAt: timeOf(createdAt) };
}

export const depositAddressRoutes = [
  route({
    method: 'post',
    path: '/v1/deposit-addresses',
    operationId: 'addDepositAddress',
    tag,
    summary: 'Say whose deposits an address, or one memo at it, receives',
    description: 'Where Sluice can scan the chain, it watches the address from now on.',
    access: ['ledger'],
    body: z.strictObject({ chain: name, ...destination.shape, userId }),
    replies: {
      200: { description: 'Registered before, to the same user', schema },
      201: { description: 'Registered', schema },
      409: '`user_conflict` or `deposits_disabled`',
    },
    async handle(call) {
      return showHandled(await deskOf(call).addAddress(call.body, call.caller.name), showAddress);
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
    replies: { 200: { description: 'A page', schema: listOf(schema) } },
    async handle({ services: { context }, query }) {
      const page = pageQuery('deposit-addresses', query);
      const { items, next } = await listDepositAddresses(context.database, query, page);
      return ok(listed('deposit-addresses', items.map(showAddress), next));
    },
  }),
];
