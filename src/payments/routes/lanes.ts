import { z } from 'zod';
import { TOPICS } from '../../db/wakeups.ts';
import { amount, name, text, withNote } from '../../http/fields.ts';
import { pageFromAll, pageSchema, paging } from '../../http/paging.ts';
import { notFound } from '../../http/problem.ts';
import { ok, type Reply } from '../../http/reply.ts';
import type { BaseServices, Call, Route } from '../../http/route.ts';
import { reconcileNow } from '../actions/reconciliation.ts';
import { sendCommand } from '../actions/send-command.ts';
import { findLaneByLabel, listLanes, setOperatorPause } from '../queries/lanes.ts';
import type { Lane } from '../rules/lane.ts';
import { type PaymentServices, route } from '../services.ts';
import { replyIfNotDone } from '../views/answer.ts';
import { laneSchema, showLanes } from '../views/lane.ts';

const tag = 'Chains and lanes';

export const laneParams = z.object({ id: text(256).meta({ example: 'ethereum:hot-1' }) });

const theLane = { 200: { description: 'The lane', schema: laneSchema }, 404: 'Unknown' };

export const findingSchema = z
  .object({ code: z.string(), message: z.string(), lane: z.string().optional() })
  .meta({ id: 'Finding', description: 'Something that reconciliation could not explain.' });

/** The lane in the path, as it is now. */
export async function laneInPath({
  services,
  params,
}: Call<BaseServices, { id: string }>): Promise<Lane> {
  const lane = await findLaneByLabel(services.context.database, params.id);
  if (!lane) throw notFound('lane with that id');
  return lane;
}

async function replyWith(call: Call, lane: Lane): Promise<Reply> {
  const [shown] = await showLanes(call, [lane]);
  return ok(shown);
}

function pauseRoute(action: 'pause' | 'resume', summary: string): Route<PaymentServices> {
  return route({
    method: 'post',
    path: `/v1/lanes/{id}/${action}`,
    operationId: `${action}Lane`,
    tag,
    summary,
    access: ['operator'],
    params: laneParams,
    body: withNote,
    replies: theLane,
    async handle(call) {
      const { database, clock, wakeups } = call.services.context;
      const signoff = { actor: call.caller.name, note: call.body.note ?? null };
      const before = await laneInPath(call);
      const lane = await setOperatorPause(
        database,
        before,
        action === 'pause',
        signoff,
        clock.now(),
      );
      wakeups.announce(TOPICS.roster);
      return replyWith(call, lane);
    },
  });
}

export const laneRoutes = [
  route({
    method: 'get',
    path: '/v1/lanes',
    operationId: 'listLanes',
    tag,
    summary: 'List lanes',
    access: 'any',
    query: z.strictObject({ chain: name.optional(), ...paging }),
    replies: { 200: { description: 'A page, in a fixed order', schema: pageSchema(laneSchema) } },
    async handle(call) {
      const { services, query } = call;
      const all = await listLanes(services.context.database);
      const chosen = all.filter(({ chain }) => chain === (query.chain ?? chain));
      return ok(pageFromAll('lanes', await showLanes(call, chosen), query));
    },
  }),

  route({
    method: 'get',
    path: '/v1/lanes/{id}',
    operationId: 'getLane',
    tag,
    summary: 'Read one',
    access: 'any',
    params: laneParams,
    replies: theLane,
    handle: async (call) => replyWith(call, await laneInPath(call)),
  }),

  pauseRoute('pause', 'Stop all automatic signing, and keep watching'),

  pauseRoute('resume', "Lift an operator's pause, and no other"),

  route({
    method: 'post',
    path: '/v1/lanes/{id}/sync',
    operationId: 'syncLane',
    tag,
    summary: 'Accept what was unexplained, and go on from where the chain is',
    access: ['operator'],
    params: laneParams,
    body: withNote.extend({
      expectedNonce: z
        .int()
        .min(0)
        .optional()
        .meta({ description: "On an ordered lane: the chain's next nonce, as you see it." }),
      expectedWriteOff: z
        .array(z.strictObject({ asset: name, amount }))
        .max(1000)
        .optional()
        .meta({ description: 'The `writeOff` that you read. Any other is refused.' }),
    }),
    replies: { ...theLane, 409: '`nonce_mismatch`, `not_settled` or `write_off_changed`' },
    async handle(call) {
      const { context } = call.services;
      const { expectedNonce = null, expectedWriteOff, note = null } = call.body;
      const signoff = { actor: call.caller.name, note };
      const command = { type: 'sync', expectedNonce, expectedWriteOff, ...signoff } as const;
      const answer = await sendCommand(context, (await laneInPath(call)).id, command);
      return replyIfNotDone(answer) ?? replyWith(call, await laneInPath(call));
    },
  }),

  route({
    method: 'post',
    path: '/v1/reconciliations',
    operationId: 'reconcile',
    tag,
    summary: 'Compare the ledger with itself, and every lane with its chain',
    access: ['operator'],
    body: withNote,
    replies: {
      200: {
        description: 'What was found',
        schema: z.object({ ok: z.boolean(), findings: z.array(findingSchema) }),
      },
    },
    async handle({ services, caller, body }) {
      const signoff = { actor: caller.name, note: body.note ?? null };
      const findings = await reconcileNow(services.context, signoff);
      return ok({ ok: findings.length === 0, findings });
    },
  }),
];
