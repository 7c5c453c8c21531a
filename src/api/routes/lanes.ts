import { z } from 'zod';
import type { Lane } from '../../core/lane.ts';
import { askLane } from '../../engine/ask-lanes.ts';
import { TOPICS } from '../../engine/context.ts';
import { reconcileNow } from '../../engine/reconciliation.ts';
import { findLaneByLabel, listLanes, setOperatorPause } from '../../store/lanes.ts';
import { name, text, withNote } from '../fields.ts';
import { listedWhole, listOf, paging } from '../paging.ts';
import { notFound, problemIn } from '../problem.ts';
import { type Call, ok, type Route, route } from '../route.ts';
import { laneSchema, showLane } from '../views/lane.ts';

const tag = 'Chains and lanes';

export const byLabel = z.object({ id: text(256).meta({ example: 'ethereum:hot-1' }) });

const theLane = { 200: { description: 'The lane', schema: laneSchema }, 404: 'Unknown' };

export const findingSchema = z
  .object({ code: z.string(), message: z.string(), lane: z.string().optional() })
  .meta({ id: 'Finding', description: 'Something that reconciliation could not explain.' });

/** The lane in the path, as it is now. */
export async function laneIn({ services, params }: Call<{ id: string }>): Promise<Lane> {
  const lane = await findLaneByLabel(services.context.database, params.id);
  if (!lane) throw notFound('lane with that id');
  return lane;
}

function switching(action: 'pause' | 'resume', summary: string): Route {
  return route({
    method: 'post',
    path: `/v1/lanes/{id}/${action}`,
    operationId: `${action}Lane`,
    tag,
    summary,
    access: ['operator'],
    params: byLabel,
    body: withNote,
    replies: theLane,
    async handle(call) {
      const { context } = call.services;
      const { database, clock, cues } = context;
      const signoff = { actor: call.caller.name, note: call.body.note ?? null };
      const before = await laneIn(call);
      const lane = await setOperatorPause(
        database,
        before,
        action === 'pause',
        signoff,
        clock.now(),
      );
      cues.announce(TOPICS.roster);
      return ok(showLane(context, lane));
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
    replies: { 200: { description: 'A page, in a fixed order', schema: listOf(laneSchema) } },
    async handle({ services: { context }, query }) {
      const shown = (await listLanes(context.database))
        .filter(({ chain }) => chain === (query.chain ?? chain))
        .map((lane) => showLane(context, lane));
      return ok(listedWhole('lanes', shown, query));
    },
  }),

  route({
    method: 'get',
    path: '/v1/lanes/{id}',
    operationId: 'getLane',
    tag,
    summary: 'Read one',
    access: 'any',
    params: byLabel,
    replies: theLane,
    handle: async (call) => ok(showLane(call.services.context, await laneIn(call))),
  }),

  switching('pause', 'Stop all automatic signing, and keep watching'),

  switching('resume', "Lift an operator's pause, and no other"),

  route({
    method: 'post',
    path: '/v1/lanes/{id}/sync',
    operationId: 'syncLane',
    tag,
    summary: 'Accept what was unexplained, and go on from where the chain is',
    access: ['operator'],
    params: byLabel,
    body: withNote.extend({
      expectedNonce: z
        .int()
        .min(0)
        .optional()
        .meta({ description: "On an ordered lane: the chain's next nonce, as you see it." }),
    }),
    replies: { ...theLane, 409: '`nonce_mismatch` or `not_settled`' },
    async handle(call) {
      const { context } = call.services;
      const { expectedNonce = null, note = null } = call.body;
      const command = { type: 'sync', expectedNonce, actor: call.caller.name, note } as const;
      const answer = await askLane(context, (await laneIn(call)).id, command);
      return problemIn(answer) ?? ok(showLane(context, await laneIn(call)));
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
