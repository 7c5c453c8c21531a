import { z } from 'zod';
import { isSameSubaccount } from '../../core/chain.ts';
import {
  destination,
  id,
  name,
  orNull,
  text,
  time,
  timeOf,
  userId,
  withNote,
} from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { notFound, Problem, problem } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import type { Route } from '../../http/route.ts';
import {
  confirmAddress,
  listAddresses,
  registerAddress,
  removeAddress,
} from '../queries/address-book.ts';
import { usableAt } from '../rules/instant.ts';
import type { Policy } from '../rules/policy.ts';
import { addressId, type SavedAddress } from '../rules/user.ts';
import { type PolicyServices, route } from '../services.ts';

const tag = 'Policy';

const addressSchema = z
  .object({
    id: z.string(),
    userId: z.string(),
    chain: z.string(),
    address: z.string(),
    memo: z.string().nullable(),
    label: z.string().nullable(),
    createdAt: time,
    confirmedAt: time.nullable(),
    usableAt: time.nullable().meta({ description: 'When its waiting period ends.' }),
  })
  .meta({ id: 'SavedAddress' });

function show(policy: Policy | undefined, saved: SavedAddress): z.output<typeof addressSchema> {
  const { id, userId, chain, address, memo, label } = saved;
  const times = {
    createdAt: timeOf(saved.createdAt),
    confirmedAt: orNull(saved.confirmedAt, timeOf),
    usableAt: orNull(usableAt(policy, saved), timeOf),
  };
  return { id, userId, chain, address, memo, label, ...times };
}

function changeRoute(
  verb: string,
  summary: string,
  change: typeof confirmAddress,
): Route<PolicyServices> {
  return route({
    method: 'post',
    path: `/v1/users/{userId}/addresses/{id}/${verb}`,
    operationId: `${verb}Address`,
    tag,
    summary,
    access: ['service', 'operator'],
    params: z.object({ userId, id }),
    body: withNote,
    replies: { 200: { description: 'Done', schema: addressSchema }, 404: 'Unknown' },
    async handle({ services: { context }, caller, params, body }) {
      const signoff = { actor: caller.name, note: body.note ?? null };
      const saved = await change(context.database, params, signoff, context.clock.now());
      if (!saved) throw notFound("address with that id in the user's book");
      return ok(show(context.policy, saved));
    },
  });
}

export const addressBookRoutes = [
  route({
    method: 'post',
    path: '/v1/users/{userId}/addresses',
    operationId: 'registerAddress',
    tag,
    summary: "Add an address to a user's book",
    description: 'Every spelling of an address is one entry. Another memo makes another entry.',
    access: ['service', 'operator'],
    params: z.object({ userId }),
    body: destination.extend({ chain: name, label: text(128).optional(), ...withNote.shape }),
    replies: {
      200: { description: 'It was there already, and is unchanged', schema: addressSchema },
      201: { description: 'Added, and yet to be confirmed', schema: addressSchema },
      409: '`subaccount_conflict`',
    },
    async handle({ services: { context }, caller, params: { userId }, body }) {
      const chain = context.chains.get(body.chain);
      if (!chain) throw new Problem(400, 'unknown_chain', 'No chain of that name is configured');
      const parsed = chain.parseDestination(body.address, body.memo ?? null);
      if ('refused' in parsed) return problem(400, parsed.refused);
      const { canonical: recipient, address, memo } = parsed;
      const entry = {
        id: addressId(userId, { network: chain.network, recipient, destination: parsed }),
        userId,
        chain: body.chain,
        address,
        memo,
        label: body.label ?? null,
        createdAt: context.clock.now(),
        confirmedAt: null,
      };
      const signoff = { actor: caller.name, note: body.note ?? null };
      const { saved, created } = await registerAddress(context.database, entry, signoff);
      if (!isSameSubaccount(chain, saved.address, address)) {
        throw new Problem(
          409,
          'subaccount_conflict',
          `The book has ${saved.address} at the same account. Remove that first`,
        );
      }
      return { status: created ? 201 : 200, body: show(context.policy, saved) };
    },
  }),

  changeRoute('confirm', 'Confirm it, which starts its waiting period', confirmAddress),
  changeRoute('remove', 'Remove it', removeAddress),

  route({
    method: 'get',
    path: '/v1/users/{userId}/addresses',
    operationId: 'listAddresses',
    tag,
    summary: "List a user's book, newest first",
    access: 'any',
    params: z.object({ userId }),
    query: z.strictObject(paging),
    replies: { 200: { description: 'A page', schema: pageSchema(addressSchema) } },
    async handle({ services: { context }, params, query }) {
      const page = pageQuery('addresses', query);
      const { items, next } = await listAddresses(context.database, params.userId, page);
      const data = items.map((saved) => show(context.policy, saved));
      return ok(pageBody('addresses', data, next));
    },
  }),
];
