import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import { amount, name, note, orNull, userId } from '../../http/fields.ts';
import { Problem, problem } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { countUsages } from '../queries/usages.ts';
import { findUsers, isKnownUser, updateUser } from '../queries/users.ts';
import { findRules } from '../queries/version.ts';
import { limitsOf } from '../rules/limits.ts';
import type { Policy } from '../rules/policy.ts';
import { STANDINGS } from '../rules/user.ts';
import { route } from '../services.ts';

const tag = 'Policy';

const params = z.object({ userId });

const userSchema = z
  .object({
    userId: z.string(),
    standing: z.enum(STANDINGS),
    tier: z.string().nullable(),
    known: z
      .boolean()
      .meta({ description: 'False if Sluice has never seen this id, so it may be misspelt.' }),
  })
  .meta({ id: 'User' });

const limitSchema = z
  .object({
    asset: z.string(),
    perWithdrawal: amount.nullable(),
    perDay: amount.nullable(),
    used: amount.meta({
      description: 'Paid or pending, of what was requested in the last 24 hours.',
    }),
  })
  .meta({ id: 'UserLimit' });

const policySchema = z
  .object({
    version: z.string().nullable().meta({ description: 'Null where no policy is set.' }),
    rules: z.record(z.string(), z.unknown()).nullable(),
    blockedList: z
      .object({
        version: z.string(),
        size: z.int(),
        problem: z.string().nullable().meta({ description: 'Why the file cannot be read.' }),
        warnings: z
          .array(z.string())
          .meta({ description: 'Such as an address that is commented out, or an empty list.' }),
      })
      .nullable(),
  })
  .meta({ id: 'Policy' });

/** A misspelt tier would give the ordinary limits, and look as if it had not. */
function checkTier(policy: Policy | undefined, tier: string): void {
  const limits = [...(policy?.limits.values() ?? [])];
  const tiers = new Set(limits.flatMap((asset) => [...asset.tiers.keys()]));
  if (tiers.size === 0 || tiers.has(tier)) return;
  throw new Problem(400, 'unknown_tier', `The policy's tiers are ${[...tiers].join(', ')}`);
}

export const userRoutes = [
  route({
    method: 'get',
    path: '/v1/policy',
    operationId: 'getPolicy',
    tag,
    summary: 'See the rules that this process applies',
    access: ['operator', 'approver'],
    query: z.strictObject({
      version: name
        .optional()
        .meta({ description: 'Gives the rules of that version instead, with no blocked list.' }),
    }),
    replies: { 200: { description: 'The rules', schema: policySchema }, 404: 'Unknown version' },
    async handle({ services: { context }, query }) {
      if (query.version !== undefined) {
        const rules = await findRules(context.database, query.version);
        if (!rules) throw new Problem(404, 'not_found', 'No policy has had that version');
        return ok({ version: query.version, rules, blockedList: null });
      }
      const { version = null, declared: rules = null, screening } = context.policy ?? {};
      const list = screening?.blocked ?? null;
      const blockedList = list && {
        version: list.version,
        size: list.size,
        problem: list.problem,
        warnings: [...list.warnings],
      };
      return ok({ version, rules, blockedList });
    },
  }),

  route({
    method: 'get',
    path: '/v1/users/{userId}',
    operationId: 'getUser',
    tag,
    summary: "Read a user's standing and tier",
    description: 'A user who was never set is unverified, with no tier.',
    access: 'any',
    params,
    replies: { 200: { description: 'The user', schema: userSchema } },
    async handle({ services: { context }, params: { userId } }) {
      const userOf = await findUsers(context.database, [userId]);
      return ok({ userId, ...userOf(userId), known: await isKnownUser(context.database, userId) });
    },
  }),

  route({
    method: 'get',
    path: '/v1/users/{userId}/limits',
    operationId: 'getLimits',
    tag,
    summary: "Read a user's limits, and how much of each is used",
    access: 'any',
    params,
    replies: {
      200: {
        description: 'One for each asset that the policy limits',
        schema: z.object({ data: z.array(limitSchema) }),
      },
    },
    async handle({ services: { context }, params: { userId } }) {
      const { database, policy, clock } = context;
      if (!policy) return ok({ data: [] });
      const { tier } = (await findUsers(database, [userId]))(userId);
      const wanted = [...policy.limits.keys()].map((asset) => ({ asset, userId }));
      const data = (await countUsages(database, wanted, clock.now())).map(({ asset, total }) => {
        const { perWithdrawal = null, perDay = null } = limitsOf(policy, { asset, tier }) ?? {};
        return {
          asset,
          perWithdrawal: orNull(perWithdrawal, formatAmount),
          perDay: orNull(perDay, formatAmount),
          used: formatAmount(total),
        };
      });
      return ok({ data });
    },
  }),

  route({
    method: 'put',
    path: '/v1/users/{userId}',
    operationId: 'updateUser',
    tag,
    summary: "Set a user's standing or tier",
    description:
      'A field that is left out stays as it is. Once a block returns, no process stores an attempt that pays for the user. Only an approver can lift one.',
    access: ['service', 'operator', 'approver'],
    params,
    body: z
      .strictObject({
        standing: z.enum(STANDINGS).optional(),
        tier: name.nullable().optional(),
        note: note.optional(),
      })
      .refine(
        ({ standing, tier }) => standing !== undefined || tier !== undefined,
        'Give standing, tier or both',
      ),
    replies: { 200: { description: 'In force', schema: userSchema } },
    async handle({ services: { context }, caller, params: { userId }, body }) {
      const { standing, tier, note = null } = body;
      if (tier) checkTier(context.policy, tier);
      const mayUnblock = caller.roles.includes('approver');
      const update = { standing, tier, mayUnblock, actor: caller.name, note };
      const user = await updateUser(context.database, userId, update, context.clock.now());
      return 'refused' in user ? problem(403, user.refused) : ok({ userId, ...user, known: true });
    },
  }),
];
