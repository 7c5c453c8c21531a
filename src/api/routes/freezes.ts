import { z } from 'zod';
import type { Freeze } from '../../core/freeze.ts';
import { type Context, TOPICS } from '../../engine/context.ts';
import { createFreeze, liftFreeze, listFreezes, type Scope } from '../../store/freezes.ts';
import { name, note, orNull, time, timeOf, withNote } from '../fields.ts';
import { listed, listOf, pageQuery, paging } from '../paging.ts';
import { notFound, Problem } from '../problem.ts';
import { ok, route } from '../route.ts';

const tag = 'Freezes';

const freezeSchema = z
  .object({
    id: z.string(),
    chain: z.string().nullable(),
    asset: z.string().nullable(),
    userId: z.string().nullable(),
    note: z.string(),
    createdBy: z.string(),
    createdAt: time,
    liftedBy: z.string().nullable(),
    liftedAt: time.nullable(),
  })
  .meta({ id: 'Freeze' });

function showFreeze(freeze: Freeze): z.output<typeof freezeSchema> {
  const { id, createdAt, liftedAt } = freeze;
  const times = { createdAt: timeOf(createdAt), liftedAt: orNull(liftedAt, timeOf) };
  return { ...freeze, id: String(id), ...times };
}

/** A misspelt scope would freeze nothing, and look as if it had. */
function checkScope(chains: Context['chains'], { chain, asset }: Scope): void {
  const covered = [...chains.values()].filter(
    ({ settings }) => settings.id === (chain ?? settings.id),
  );
  if (chain !== null && covered.length === 0) {
    throw new Problem(400, 'unknown_chain', 'No chain of that name is configured');
  }
  if (asset !== null && !covered.some(({ settings }) => settings.assets.has(asset))) {
    throw new Problem(400, 'unknown_asset', 'No chain in the scope has that asset');
  }
}

export const freezeRoutes = [
  route({
    method: 'post',
    path: '/v1/freezes',
    operationId: 'createFreeze',
    tag,
    summary: 'Stop signing for a chain, an asset, a user, or everything',
    description:
      'Once this returns, no process stores a new attempt in the scope. Withdrawals are still accepted and held, and watching goes on.',
    access: ['operator'],
    body: z.strictObject({
      chain: name.optional(),
      asset: name.optional(),
      userId: name.optional(),
      note,
    }),
    replies: { 201: { description: 'In force', schema: freezeSchema } },
    async handle({ services, caller, body: { chain = null, asset = null, userId = null, note } }) {
      const { database, chains, clock, cues } = services.context;
      const scope = { chain, asset, userId };
      checkScope(chains, scope);
      const freeze = await createFreeze(database, scope, { actor: caller.name, note }, clock.now());
      cues.announce(TOPICS.roster);
      return { status: 201, body: showFreeze(freeze) };
    },
  }),

  route({
    method: 'post',
    path: '/v1/freezes/{id}/lift',
    operationId: 'liftFreeze',
    tag,
    summary: 'Lift one',
    access: ['operator'],
    params: z.object({ id: z.string() }),
    body: withNote,
    replies: { 200: { description: 'Lifted', schema: freezeSchema }, 404: 'Unknown' },
    async handle({ services, caller, params: { id }, body }) {
      const { database, clock, cues } = services.context;
      const signoff = { actor: caller.name, note: body.note ?? null };
      const freeze =
        /^\d{1,9}$/.test(id) && (await liftFreeze(database, Number(id), signoff, clock.now()));
      if (!freeze) throw notFound('freeze with that id');
      cues.announce(TOPICS.roster);
      return ok(showFreeze(freeze));
    },
  }),

  route({
    method: 'get',
    path: '/v1/freezes',
    operationId: 'listFreezes',
    tag,
    summary: 'List, newest first',
    access: 'any',
    query: z.strictObject({ active: z.enum(['true', 'false']).optional(), ...paging }),
    replies: { 200: { description: 'A page', schema: listOf(freezeSchema) } },
    async handle({ services: { context }, query }) {
      const active = query.active && query.active === 'true';
      const page = pageQuery('freezes', query);
      const { items, next } = await listFreezes(context.database, active, page);
      return ok(listed('freezes', items.map(showFreeze), next));
    },
  }),
];
