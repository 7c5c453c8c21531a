import { z } from 'zod';
import type { JsonObject } from '../../core/json.ts';
import { confidentialNote, name, note } from '../../http/fields.ts';
import { notFound, problem, refusalReply } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import type { Route } from '../../http/route.ts';
import { readTravelRule, supplyTravelRule } from '../../policy/actions/travel-rule.ts';
import { vote } from '../../policy/actions/vote.ts';
import { findScreening } from '../../policy/queries/screenings.ts';
import { validateTravelRule } from '../../policy/rules/travel-rule.ts';
import { ROLES_FOR } from '../rules/possible-actions.ts';
import { route, type WithdrawalServices } from '../services.ts';
import { showWithdrawal, withdrawalSchema } from '../views.ts';
import { scopesInPath, withdrawalInPath, withdrawalParams } from './read.ts';

const tag = 'Policy';

const object = z.record(z.string(), z.unknown());

export const travelRule = (object as z.ZodType<JsonObject>).meta({
  id: 'TravelRule',
  description:
    'IVMS101 `originator` and `beneficiary`, or `{ "selfHosted": true }`. It is encrypted, and only an approver can read it back. A provider that takes a part of it is given that part.',
});

function voteRoute(
  ruling: 'approve' | 'reject',
  summary: string,
  conflicts: string,
): Route<WithdrawalServices> {
  return route({
    method: 'post',
    path: `/v1/withdrawals/{id}/${ruling}`,
    operationId: `${ruling}Withdrawal`,
    tag,
    summary,
    description:
      'It takes `review.required` distinct approvers to approve, and one to reject. The key that created the withdrawal can do neither.',
    access: ROLES_FOR[ruling],
    params: withdrawalParams,
    scopes: scopesInPath,
    body: z.strictObject({ reviewId: name, note, confidentialNote }),
    replies: {
      200: { description: 'Counted', schema: withdrawalSchema },
      409: `\`review_changed\`, ${conflicts}`,
    },
    async handle(call) {
      const { id } = await withdrawalInPath(call);
      const cast = { ...call.body, ruling, actor: call.caller.name };
      const result = await vote(call.services.context, id, cast);
      if ('refused' in result) return refusalReply(result.refused);
      return ok(await showWithdrawal(call, result.withdrawal));
    },
  });
}

export const reviewRoutes = [
  voteRoute(
    'approve',
    'Approve one that is in POLICY_REVIEW',
    '`user_blocked` or `address_blocked`',
  ),
  voteRoute('reject', 'Reject it, and release its hold', '`in_recovery` or `possibly_paid`'),

  route({
    method: 'get',
    path: '/v1/withdrawals/{id}/screening',
    operationId: 'getScreening',
    tag,
    summary: 'See what each screener said, also after the decision',
    access: ['approver'],
    params: withdrawalParams,
    scopes: scopesInPath,
    replies: {
      200: {
        description: 'One for each screener that has taken it',
        schema: z.object({
          data: z.array(
            z.object({
              screener: z.string(),
              ticket: z.string().meta({ description: "The screener's own id for it." }),
              verdict: z.enum(['pending', 'clear', 'hit']),
              details: object.optional(),
            }),
          ),
        }),
      },
    },
    async handle(call) {
      const { id } = await withdrawalInPath(call);
      const progress = await findScreening(call.services.context.database, id);
      const data = Object.entries(progress).map(([screener, { ticket, finding }]) => ({
        screener,
        ticket,
        ...(finding ?? { verdict: 'pending' }),
      }));
      return ok({ data });
    },
  }),

  route({
    method: 'put',
    path: '/v1/withdrawals/{id}/travel-rule',
    operationId: 'supplyTravelRule',
    tag,
    summary: 'Supply Travel Rule data after creating',
    description: 'It is written once. Giving the same data again changes nothing.',
    access: ['service'],
    params: withdrawalParams,
    scopes: scopesInPath,
    body: travelRule,
    replies: {
      200: { description: 'Stored', schema: withdrawalSchema },
      409: '`travel_rule_final`',
    },
    async handle(call) {
      const { context } = call.services;
      const { id } = await withdrawalInPath(call);
      const fault = validateTravelRule(call.body);
      if (fault) return problem(400, fault);
      const supplied = { id, data: call.body, actor: call.caller.name };
      const result = await supplyTravelRule(context, supplied);
      if ('refused' in result) return refusalReply(result.refused);
      return ok(await showWithdrawal(call, result.withdrawal));
    },
  }),

  route({
    method: 'get',
    path: '/v1/withdrawals/{id}/travel-rule',
    operationId: 'getTravelRule',
    tag,
    summary: 'Read Travel Rule data back',
    description: 'Each read is an event.',
    access: ['approver'],
    params: withdrawalParams,
    scopes: scopesInPath,
    replies: { 200: { description: 'As it was given', schema: travelRule } },
    async handle(call) {
      const { id } = await withdrawalInPath(call);
      const data = await readTravelRule(call.services.context, id, call.caller.name);
      if (!data) throw notFound('Travel Rule data for that withdrawal');
      return ok(data);
    },
  }),
];
