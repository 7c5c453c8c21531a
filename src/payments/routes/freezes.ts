import { z } from 'zod';
import type { Context } from '../../db/context.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { actionsOf, name, note, orNull, time, timeOf, withNote } from '../../http/fields.ts';
import { pageBody, pageQuery, pageSchema, paging } from '../../http/paging.ts';
import { notFound, Problem } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { type Call, route } from '../../http/route.ts';
import { mayAct } from '../../http/scope.ts';
import {
  activeFreezes,
  createFreeze,
  liftFreeze,
  listFreezes,
  type Scope,
} from '../queries/freezes.ts';
import { type Freeze, overlap } from '../rules/freeze.ts';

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
    overlapping: z
      .array(z.string())
      .meta({ description: 'The ids of other freezes in force that cover some of its scope.' }),
    actions: actionsOf(['lift']),
  })
  .meta({ id: 'Freeze' });

async function showFreezes(
  { services, caller }: Pick<Call, 'services' | 'caller'>,
  freezes: readonly Freeze[],
): Promise<z.output<typeof freezeSchema>[]> {
  const active = await activeFreezes(services.context.database);
  return freezes.map((freeze) => {
    const { id, createdAt, liftedAt } = freeze;
    const others = active.filter((other) => other.id !== id && overlap(freeze, other));
    return {
      ...freeze,
      id: String(id),
      createdAt: timeOf(createdAt),
      liftedAt: orNull(liftedAt, timeOf),
      overlapping: others.map((other) => String(other.id)),
      actions: liftedAt === null && mayAct(caller, ['operator']) ? ['lift'] : [],
    };
  });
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
      const { database, chains, clock, wakeups } = services.context;
      const scope = { chain, asset, userId };
      checkScope(chains, scope);
      const freeze = await createFreeze(database, scope, { actor: caller.name, note }, clock.now());
      wakeups.announce(TOPICS.roster);
      const [body] = await showFreezes({ services, caller }, [freeze]);
      return { status: 201, body };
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
      const { database, clock, wakeups } = services.context;
      const signoff = { actor: caller.name, note: body.note ?? null };
      const freeze =
        /^\d{1,9}$/.test(id) && (await liftFreeze(database, Number(id), signoff, clock.now()));
      if (!freeze) throw notFound('freeze with that id');
      wakeups.announce(TOPICS.roster);
      const [shown] = await showFreezes({ services, caller }, [freeze]);
      return ok(shown);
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
    replies: { 200: { description: 'A page', schema: pageSchema(freezeSchema) } },
    async handle({ services, caller, query }) {
      const active = query.active && query.active === 'true';
      const page = pageQuery('freezes', query);
      const { items, next } = await listFreezes(services.context.database, active, page);
      return ok(pageBody('freezes', await showFreezes({ services, caller }, items), next));
    },
  }),
];
