import { z } from 'zod';
import { reason } from '../../http/fields.ts';
import { pageFromAll, pageSchema, paging } from '../../http/paging.ts';
import { ok } from '../../http/reply.ts';
import { listWatchers } from '../queries/watchers.ts';
import {
  lagMsOf,
  statusOf,
  WATCHER_KINDS,
  WATCHER_STATUSES,
  type WatcherState,
} from '../rules/watcher.ts';
import { route } from '../services.ts';

const schema = z
  .object({
    id: z.string(),
    chain: z.string(),
    kind: z.enum(WATCHER_KINDS),
    provider: z.string().nullable(),
    status: z.enum(WATCHER_STATUSES),
    problem: z.union([reason, z.null()]).meta({ description: 'Why its last step failed.' }),
    lagSeconds: z.int().meta({ description: 'How long ago it should last have caught up.' }),
    height: z.int().nullable().meta({ description: 'A scan has read every block up to this one.' }),
    lagBlocks: z.int().nullable().meta({ description: 'Final blocks that it has still to read.' }),
  })
  .meta({ id: 'DepositWatcher' });

function showWatcher(state: WatcherState, now: number): z.output<typeof schema> {
  const { id, chain, kind, provider, problem, height = null, lagBlocks = null } = state;
  const lagSeconds = Math.floor(lagMsOf(state, now) / 1000);
  const status = statusOf(state, now);
  return { id, chain, kind, provider, status, problem, lagSeconds, height, lagBlocks };
}

export const depositWatcherRoute = route({
  method: 'get',
  path: '/v1/deposit-watchers',
  operationId: 'listDepositWatchers',
  tag: 'Deposits',
  summary: 'List what looks for deposits, and whether each works and keeps up',
  access: 'any',
  query: z.strictObject(paging),
  replies: { 200: { description: 'A page', schema: pageSchema(schema) } },
  async handle({ services: { context }, query }) {
    const watchers = await listWatchers(context.database);
    const shown = watchers.map((state) => showWatcher(state, context.clock.now()));
    return ok(pageFromAll('deposit-watchers', shown, query));
  },
});
