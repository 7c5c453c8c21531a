import { z } from 'zod';
import type { Status } from '../../core/status.ts';
import { time } from '../../http/fields.ts';
import { ok } from '../../http/reply.ts';
import { route } from '../../http/route.ts';
import { recentSlots, type SlotRecord } from '../queries/recent-slots.ts';
import { attemptRecordsOf } from '../queries/slots.ts';
import { attemptSchema, showAttempts } from '../views/attempt.ts';
import { laneInPath, laneParams } from './lanes.ts';

const RECENT = 32;

const slotSchema = z
  .object({
    id: z.string(),
    nonce: z.int().nullable(),
    state: z
      .enum(['pending', 'stuck', 'replaced', 'included', 'review', 'final', 'unpaid'])
      .meta({ description: '`unpaid` is as final as `final`, and paid none of its withdrawals.' }),
    withdrawalIds: z.array(z.string()).meta({ description: "Empty for the lane's own upkeep." }),
    attempts: z.array(attemptSchema),
    storedAt: time,
  })
  .meta({ id: 'Slot', description: 'One chance to pay, which can land at most once.' });

type State = z.output<typeof slotSchema>['state'];

const LIVE_STATES: Partial<Record<Status, State>> = {
  STUCK: 'stuck',
  CONFIRMING: 'included',
  NEEDS_REVIEW: 'review',
};

function stateOf({ ended, status, withdrawalIds }: SlotRecord, attempts: number): State {
  if (ended) return status === null && withdrawalIds.length > 0 ? 'unpaid' : 'final';
  return (status && LIVE_STATES[status]) ?? (attempts > 1 ? 'replaced' : 'pending');
}

export const slotRoutes = [
  route({
    method: 'get',
    path: '/v1/lanes/{id}/slots',
    operationId: 'listRecentSlots',
    tag: 'Chains and lanes',
    summary: "Read a lane's recent slots",
    description: `Its last ${RECENT} slots, and up to ${RECENT} from the oldest that is not in a block yet.`,
    access: 'any',
    params: laneParams,
    replies: {
      200: { description: 'Newest first', schema: z.object({ data: z.array(slotSchema) }) },
      404: 'Unknown',
    },
    async handle(call) {
      const { database } = call.services.context;
      const slots = await recentSlots(database, await laneInPath(call), RECENT);
      const ids = slots.map(({ id }) => id);
      const bySlot = await attemptRecordsOf(database, ids);
      const data = slots.map((slot): z.output<typeof slotSchema> => {
        const { id, nonce, withdrawalIds, storedAt } = slot;
        const attempts = showAttempts(bySlot.get(id) ?? []);
        const state = stateOf(slot, attempts.length);
        return { id, nonce, state, withdrawalIds, attempts, storedAt: storedAt.toISOString() };
      });
      return ok({ data });
    },
  }),
];
