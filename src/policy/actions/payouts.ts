import type { Reason } from '../../core/errors.ts';
import { deriveId } from '../../core/ids.ts';
import { LOCKS, type Session } from '../../db/database.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { PolicyContext } from '../context.ts';
import {
  findPayouts,
  insertPayout,
  sumPayoutRows,
  unreviewedTotals,
  updatePayout,
} from '../queries/payouts.ts';
import { DAY_MS } from '../rules/limits.ts';
import { countPayoutVote, type Payout, submitted } from '../rules/payout.ts';

export type PayoutResult = Payout | { refused: Reason };

const NOT_FOUND: Reason = { code: 'not_found', message: 'There is no payout with that id' };
const NOT_MAKER: Reason = {
  code: 'not_maker',
  message: 'Only the key that made a payout can submit it',
};

export async function openPayout(
  { database, namespace, clock }: PolicyContext,
  requestId: string,
  { actor, note }: Signoff,
): Promise<{ result: 'created' | 'repeated' | 'conflict'; record: Payout }> {
  const id = deriveId(namespace, 'payout', requestId);
  const made = { createdBy: actor, createdAt: clock.now(), submittedAt: null };
  const payout: Payout = {
    id,
    requestId,
    note,
    status: 'OPEN',
    totals: null,
    review: null,
    ...made,
  };
  if (await insertPayout(database, payout)) return { result: 'created', record: payout };
  const [stored = payout] = await findPayouts(database, [id]);
  return { result: stored.createdBy === actor ? 'repeated' : 'conflict', record: stored };
}

/** Closes it to new rows, and judges it by the rows that it has. Submitting twice changes nothing. */
export function submitPayout(
  context: PolicyContext,
  id: string,
  signoff: Signoff,
): Promise<PayoutResult> {
  return changePayout(
    context,
    id,
    { type: 'payout.submitted', ...signoff },
    async (payout, now, tx) => {
      if (payout.createdBy !== signoff.actor) return { refused: NOT_MAKER };
      if (payout.status !== 'OPEN') return payout;
      // Two that were submitted together would each leave the other out of the day's total.
      await tx.query('select pg_advisory_xact_lock($1)', [LOCKS.payout]);
      const totals = await sumPayoutRows(tx, id);
      const earlier = await unreviewedTotals(tx, payout.createdBy, now - DAY_MS);
      return submitted(payout, { totals, earlier }, context.policy, now);
    },
  );
}

export function voteOnPayout(
  context: PolicyContext,
  id: string,
  ruling: 'approve' | 'reject',
  signoff: Signoff,
): Promise<PayoutResult> {
  const type = ruling === 'approve' ? 'payout.approved' : 'payout.rejected';
  return changePayout(context, id, { type, ...signoff }, async (payout, now) =>
    countPayoutVote(payout, { ruling, actor: signoff.actor }, now),
  );
}

async function changePayout(
  { database, clock, wakeups }: PolicyContext,
  id: string,
  event: Signoff & { type: `payout.${'submitted' | 'approved' | 'rejected'}` },
  decide: (payout: Payout, now: number, tx: Session) => Promise<PayoutResult>,
): Promise<PayoutResult> {
  const result = await database.transaction(async (tx) => {
    const [before] = await findPayouts(tx, [id], 'no key update');
    if (!before) return { refused: NOT_FOUND };
    const now = clock.now();
    const after = await decide(before, now, tx);
    if ('refused' in after || after === before) return after;
    await updatePayout(tx, after);
    const { requestId, status, totals } = after;
    await recordEvents(tx, [{ ...event, data: { id, requestId, status, totals } }], now);
    return after;
  });
  wakeups.announce(TOPICS.payouts);
  return result;
}
