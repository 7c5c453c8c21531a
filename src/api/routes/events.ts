import { z } from 'zod';
import { caughtUpEndOfEvents, readEvents, showEvent } from '../../store/events.ts';
import { id, name, period, time } from '../fields.ts';
import { listed, pageQuery, paging } from '../paging.ts';
import { ok, route } from '../route.ts';

const eventSchema = z
  .object({
    id: z.string(),
    type: z.string().meta({ example: 'withdrawal.updated' }),
    timestamp: time,
    actor: z.string().nullable().meta({ description: "The key's name. Null for Sluice itself." }),
    note: z.string().nullable(),
    data: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'Event' });

export const eventFilters = z.strictObject({
  withdrawalId: id.optional(),
  type: name.optional(),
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
      const end = await caughtUpEndOfEvents(database);
      if (query.cursor === 'now') return ok(listed('events', [], end));
      const page = pageQuery('events', query);
      const events = await readEvents(database, query, page);
      const { after = end } = page;
      const searched = (after[0] ?? 0) >= (end[0] ?? 0) ? after : end;
      return ok(listed('events', events.map(showEvent), events.at(-1)?.position ?? searched));
    },
  }),
];
