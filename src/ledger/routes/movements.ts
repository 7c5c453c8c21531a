import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import { isId } from '../../core/ids.ts';
import { approvalsSchema, showApprovals } from '../../http/approvals.ts';
import { creationReplies, showDecision } from '../../http/decision.ts';
import {
  actionsOf,
  amount,
  metadata,
  name,
  note,
  orNull,
  reason,
  requestId,
  time,
  timeOf,
  userId,
} from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { notFound, refusalReply } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import type { Call, Route } from '../../http/route.ts';
import { mayAct } from '../../http/scope.ts';
import { findMovements, listMovements, voteOnMovement } from '../queries/movements.ts';
import { MOVEMENT_STATUSES, type Movement, possibleVotes, statusOf } from '../rules/movement.ts';
import { type LedgerServices, route } from '../services.ts';

const tag = 'Ledger';

const terms = { requestId, userId, asset: name, amount };
const kinds = z.enum(['credit', 'debit']);
const statuses = z.enum(MOVEMENT_STATUSES);
const params = z.object({ id: z.string() });

const movementSchema = z
  .object({
    id: z.string(),
    kind: kinds,
    ...terms,
    note: z.string().nullable(),
    metadata: z.record(z.string(), z.string()),
    status: statuses,
    reason: z.union([reason, z.null()]),
    review: z.union([approvalsSchema, z.null()]),
    actions: actionsOf(['approve', 'reject']),
    createdBy: z.string(),
    createdAt: time,
  })
  .meta({ id: 'Movement' });

function showMovement(movement: Movement, caller: Call['caller']): z.output<typeof movementSchema> {
  const { id, kind, requestId, userId, asset, note, createdBy } = movement;
  return {
    id,
    kind,
    requestId,
    userId,
    asset,
    amount: formatAmount(movement.amount),
    note,
    metadata: movement.metadata ?? {},
    status: statusOf(movement),
    reason: movement.refusal,
    review: orNull(movement.review, showApprovals),
    actions: mayAct(caller, ['approver'], { asset }) ? possibleVotes(movement, caller.name) : [],
    createdBy,
    createdAt: timeOf(movement.createdAt),
  };
}

async function movementInPath({
  services,
  params,
}: Call<LedgerServices, { id: string }>): Promise<Movement> {
  const [found] = await findMovements(services.context.database, [params.id].filter(isId));
  if (!found) throw notFound('credit or debit with that id');
  return found;
}

function createRoute(
  kind: Movement['kind'],
  operationId: string,
  summary: string,
): Route<LedgerServices> {
  return route({
    method: 'post',
    path: `/v1/${kind}s`,
    operationId,
    tag,
    summary,
    access: ['ledger'],
    body: z.strictObject({ ...terms, note: note.optional(), metadata: metadata.optional() }),
    replies: {
      ...creationReplies(movementSchema),
      202: {
        description: 'It waits for approvers. A debit holds its amount',
        schema: movementSchema,
      },
    },
    scopes: ({ body }) => [body],
    async handle({ services, caller, body }) {
      const decision = await services.intake.move({ kind, actor: caller.name, ...body });
      const reply = showDecision(decision, 'id', (movement) => showMovement(movement, caller));
      const taken = decision.result === 'created' || decision.result === 'repeated';
      return taken && statusOf(decision.record) !== 'APPLIED' ? { ...reply, status: 202 } : reply;
    },
  });
}

function voteRoute(ruling: 'approve' | 'reject', summary: string): Route<LedgerServices> {
  return route({
    method: 'post',
    path: `/v1/movements/{id}/${ruling}`,
    operationId: `${ruling}Movement`,
    tag,
    summary,
    description: 'The key that made it can do neither.',
    access: ['approver'],
    params,
    body: z.strictObject({ note }),
    replies: {
      200: { description: 'Counted', schema: movementSchema },
      404: 'Unknown',
      409: '`already_decided`',
    },
    scopes: async (call) => [await movementInPath(call)],
    async handle(call) {
      const { database, clock } = call.services.context;
      const vote = { ruling, actor: call.caller.name, note: call.body.note };
      const result =
        isId(call.params.id) && (await voteOnMovement(database, call.params.id, vote, clock.now()));
      if (!result) throw notFound('credit or debit with that id');
      return 'refused' in result
        ? refusalReply(result.refused)
        : ok(showMovement(result, call.caller));
    },
  });
}

export const movementRoutes = [
  createRoute('credit', 'createCredit', "Add to a user's available balance"),
  createRoute('debit', 'createDebit', "Take from a user's available balance"),

  route({
    method: 'get',
    path: '/v1/movements',
    operationId: 'listMovements',
    tag,
    summary: 'List credits and debits, newest first',
    access: 'any',
    query: z.strictObject({
      status: statuses.optional(),
      kind: kinds.optional(),
      review: z.enum(['any']).optional().meta({ description: 'Those that went to approvers.' }),
      ...paging,
    }),
    replies: { 200: { description: 'A page', schema: pageSchema(movementSchema) } },
    async handle({ services: { context }, caller, query }) {
      const { items, next } = await listMovements(
        context.database,
        query,
        pageQuery('movements', query),
      );
      return ok(
        pageBody(
          'movements',
          items.map((movement) => showMovement(movement, caller)),
          next,
        ),
      );
    },
  }),

  route({
    method: 'get',
    path: '/v1/movements/{id}',
    operationId: 'getMovement',
    tag,
    summary: 'Read a credit or a debit',
    access: 'any',
    params,
    replies: { 200: { description: 'As it is now', schema: movementSchema }, 404: 'Unknown' },
    scopes: async (call) => [await movementInPath(call)],
    handle: async (call) => ok(showMovement(await movementInPath(call), call.caller)),
  }),

  voteRoute('approve', 'Approve a credit or a debit'),
  voteRoute('reject', 'Reject a credit or a debit'),
];
