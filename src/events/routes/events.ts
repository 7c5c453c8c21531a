import { z } from 'zod';
import { id, name, period } from '../../http/fields.ts';
import { pageBody, pageQuery, paging } from '../../http/paging.ts';
import { ok } from '../../http/reply.ts';
import { readEvents } from '../queries/events.ts';
import { awaitEndOfEvents } from '../queries/horizon.ts';
import { route } from '../services.ts';
import { eventSchema, showEvent } from '../views.ts';

export const eventFilters = z.strictObject({
  withdrawalId: id.optional(),
  type: name.optional(),
  actor: name.optional(),
  ...period,
});

export const eventRoutes = [
  route({
    method: 'get',
    path: '/v1/events',
    operationId: 'listEvents',
    tag: 'Events',
    summary: 'Read everything that happened, oldest first',
    description:
      'A reader that continues from `nextCursor` never misses a commit. The cursor `now` starts after the newest event.',
    access: 'any',
    query: eventFilters.extend(paging),
    replies: {
      200: {
        description: 'A page, which is empty once the reader has caught up',
        schema: z.object({ data: z.array(eventSchema), nextCursor: z.string() }),
      },
    },
    async handle({ services, query }) {
      const { database } = services.context;
      // Read first, so that an empty page can move a filtered reader past what it has searched.
      const { end } = await awaitEndOfEvents(database);
      if (query.cursor === 'now') return ok(pageBody('events', [], end));
      const page = pageQuery('events', query);
      const events = await readEvents(database, query, page, end);
      const { after = end } = page;
      const searched = (after[0] ?? 0) >= (end[0] ?? 0) ? after : end;
      return ok(pageBody('events', events.map(showEvent), events.at(-1)?.position ?? searched));
    },
  }),
];
