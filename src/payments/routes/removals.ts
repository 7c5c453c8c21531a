import { z } from 'zod';
import { withNote } from '../../http/fields.ts';
import { notFound } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { route } from '../../http/route.ts';
import { acceptRemovals } from '../queries/retirement.ts';
import { removalFindings } from '../rules/removal.ts';
import { findingSchema, laneParams } from './lanes.ts';

export const acceptRemovalRoute = route({
  method: 'post',
  path: '/v1/lanes/{id}/accept-removal',
  operationId: 'acceptRemoval',
  tag: 'Chains and lanes',
  summary: 'Accept that a wallet left the config with money in it',
  access: ['operator'],
  params: laneParams,
  body: withNote,
  replies: {
    200: {
      description: 'The findings that this ended',
      schema: z.object({ accepted: z.array(findingSchema) }),
    },
    404: 'No such removal is waiting',
  },
  async handle({ services: { context }, caller, params, body }) {
    const signoff = { actor: caller.name, note: body.note ?? null };
    const accepted = await acceptRemovals(
      context.database,
      params.id,
      signoff,
      context.clock.now(),
    );
    if (accepted.length === 0) throw notFound('removal of that lane to accept');
    return ok({ accepted: accepted.flatMap(removalFindings) });
  },
});
