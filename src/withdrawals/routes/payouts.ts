import { z } from 'zod';
import { isId } from '../../core/ids.ts';
import { approvalsSchema, showApprovals } from '../../http/approvals.ts';
import { showDecision } from '../../http/decision.ts';
import {
  actionsOf,
  amount,
  note,
  orNull,
  requestId,
  time,
  timeOf,
  withNote,
} from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { notFound, Problem, refusalReply } from '../../http/problem.ts';
import { ok, type Reply } from '../../http/reply.ts';
import type { Scope } from '../../http/roles.ts';
import type { Call } from '../../http/route.ts';
import { isLimited, mayAct } from '../../http/scope.ts';
import { findWithdrawals } from '../../payments/queries/withdrawals.ts';
import {
  openPayout,
  type PayoutResult,
  submitPayout,
  voteOnPayout,
} from '../../policy/actions/payouts.ts';
import { findPayouts, listPayoutRows, listPayouts } from '../../policy/queries/payouts.ts';
import { PAYOUT_STATUSES, type Payout, possibleVotes } from '../../policy/rules/payout.ts';
import { route, type WithdrawalServices } from '../services.ts';
import { showWithdrawals, withdrawalSchema } from '../views.ts';

const tag = 'Withdrawals';

const params = z.object({ id: z.string() });
const statuses = z.enum(PAYOUT_STATUSES);

const payoutSchema = z
  .object({
    id: z.string(),
    requestId: z.string(),
    note: z.string().nullable(),
    status: statuses,
    totals: z
      .array(z.object({ asset: z.string(), rows: z.int(), amount }))
      .nullable()
      .meta({ description: 'Summed by Sluice when it is submitted.' }),
    review: z.union([approvalsSchema, z.null()]).meta({ description: 'Null if it needs nobody.' }),
    actions: actionsOf(['approve', 'reject']),
    createdBy: z.string(),
    createdAt: time,
    submittedAt: time.nullable(),
  })
  .meta({ id: 'Payout', description: 'Withdrawals that are approved together, by their total.' });

const asItIs = { description: 'The payout', schema: payoutSchema };

function showPayout(payout: Payout, caller: Call['caller']): z.output<typeof payoutSchema> {
  const { id, requestId, note, status, totals, createdBy } = payout;
  const maker = createdBy === caller.name && caller.roles.includes('service');
  const times = {
    createdAt: timeOf(payout.createdAt),
    submittedAt: orNull(payout.submittedAt, timeOf),
  };
  return {
    id,
    requestId,
    note,
    status,
    totals,
    review: orNull(payout.review, showApprovals),
    actions: maker || mayAct(caller, ['approver']) ? possibleVotes(payout, caller.name) : [],
    createdBy,
    ...times,
  };
}

async function payoutInPath({
  services,
  params,
}: Call<WithdrawalServices, { id: string }>): Promise<Payout> {
  const [found] = await findPayouts(services.context.database, [params.id].filter(isId));
  if (!found) throw notFound('payout with that id');
  return found;
}

/** Another key's payout may hold any chain and asset. */
async function scopesOfPayout(call: Call<WithdrawalServices, { id: string }>): Promise<Scope[]> {
  return (await payoutInPath(call)).createdBy === call.caller.name ? [] : [{}];
}

function replyTo({ caller }: Call, result: PayoutResult): Reply {
  return 'refused' in result ? refusalReply(result.refused) : ok(showPayout(result, caller));
}

export const payoutRoutes = [
  route({
    method: 'post',
    path: '/v1/payouts',
    operationId: 'openPayout',
    tag,
    summary: 'Open a payout',
    description: 'Create its withdrawals with its `payoutId`, and then submit it.',
    access: ['service'],
    body: withNote.extend({ requestId }),
    replies: { 200: asItIs, 201: asItIs, 409: '`request_id_conflict`: another key opened it' },
    scopes: () => [],
    async handle({ services, caller, body: { requestId, note = null } }) {
      const decision = await openPayout(services.context, requestId, { actor: caller.name, note });
      return showDecision(decision, 'id', (payout) => showPayout(payout, caller));
    },
  }),

  route({
    method: 'get',
    path: '/v1/payouts',
    operationId: 'listPayouts',
    tag,
    summary: 'List payouts, newest first',
    access: 'any',
    query: z.strictObject({ status: statuses.optional(), ...paging }),
    replies: { 200: { description: 'A page', schema: pageSchema(payoutSchema) } },
    scopes: () => [],
    async handle({ services: { context }, caller, query }) {
      const { items, next } = await listPayouts(
        context.database,
        { status: query.status, createdBy: isLimited(caller) ? caller.name : undefined },
        pageQuery('payouts', query),
      );
      return ok(
        pageBody(
          'payouts',
          items.map((payout) => showPayout(payout, caller)),
          next,
        ),
      );
    },
  }),

  route({
    method: 'get',
    path: '/v1/payouts/{id}',
    operationId: 'getPayout',
    tag,
    summary: 'Read a payout',
    access: 'any',
    params,
    replies: { 200: asItIs, 404: 'Unknown' },
    scopes: scopesOfPayout,
    handle: async (call) => ok(showPayout(await payoutInPath(call), call.caller)),
  }),

  route({
    method: 'get',
    path: '/v1/payouts/{id}/withdrawals',
    operationId: 'listPayoutWithdrawals',
    tag,
    summary: "List a payout's rows, in the order in which they came",
    access: 'any',
    params,
    query: z.strictObject(paging),
    replies: {
      200: { description: 'A page', schema: pageSchema(withdrawalSchema) },
      404: 'Unknown',
    },
    scopes: scopesOfPayout,
    async handle(call) {
      const { database } = call.services.context;
      const { id } = await payoutInPath(call);
      const { items, next } = await listPayoutRows(database, id, pageQuery('rows', call.query));
      const found = new Map((await findWithdrawals(database, items)).map((row) => [row.id, row]));
      const rows = items.flatMap((withdrawalId) => found.get(withdrawalId) ?? []);
      return ok(pageBody('rows', await showWithdrawals(call, rows), next));
    },
  }),

  route({
    method: 'post',
    path: '/v1/payouts/{id}/submit',
    operationId: 'submitPayout',
    tag,
    summary: 'Close a payout to new rows, and have it judged by its total',
    access: ['service'],
    params,
    body: withNote,
    replies: { 200: asItIs, 404: 'Unknown', 409: '`not_maker`' },
    scopes: () => [],
    async handle(call) {
      const { id } = await payoutInPath(call);
      const signoff = { actor: call.caller.name, note: call.body.note ?? null };
      return replyTo(call, await submitPayout(call.services.context, id, signoff));
    },
  }),

  route({
    method: 'post',
    path: '/v1/payouts/{id}/approve',
    operationId: 'approvePayout',
    tag,
    summary: 'Approve a payout as a whole',
    access: ['approver'],
    params,
    body: z.strictObject({ note }),
    replies: { 200: asItIs, 404: 'Unknown', 409: '`payout_open` or `already_decided`' },
    async handle(call) {
      const { id } = await payoutInPath(call);
      const signoff = { actor: call.caller.name, note: call.body.note };
      return replyTo(call, await voteOnPayout(call.services.context, id, 'approve', signoff));
    },
  }),

  route({
    method: 'post',
    path: '/v1/payouts/{id}/reject',
    operationId: 'rejectPayout',
    tag,
    summary: 'Reject a payout, and release the holds of the rows that wait for it',
    description: 'An approver may, and so may the key that made it.',
    access: ['service', 'approver'],
    params,
    body: z.strictObject({ note }),
    replies: { 200: asItIs, 404: 'Unknown', 409: '`already_decided`' },
    scopes: scopesOfPayout,
    async handle(call) {
      const { name: actor, roles } = call.caller;
      const { id, createdBy } = await payoutInPath(call);
      if (actor !== createdBy && !roles.includes('approver')) {
        throw new Problem(
          403,
          'forbidden',
          "Rejecting another key's payout needs the role approver",
        );
      }
      return replyTo(
        call,
        await voteOnPayout(call.services.context, id, 'reject', { actor, note: call.body.note }),
      );
    },
  }),
];
