import type { Blocks } from './blocks.ts';
import { FROZEN, type GateFacts, RECIPIENT_STOPPED, type Suspect } from './gate.ts';
import { UNVERIFIED_APPROVALS } from './verdict.ts';
import { advance, type Change, defer, openReview, release, type Withdrawal } from './withdrawal.ts';

/** A withdrawal in the queue, and a first look at what the gate would say, so as not to sign in vain. */
export type Queued = Pick<GateFacts, 'frozen' | 'userBlocked' | 'recipientStopped' | 'suspect'> & {
  withdrawal: Withdrawal;
};

const OUTDATED = {
  code: 'collection_outdated',
  message: 'What its address holds may have changed since it was planned',
};

/** What keeps a queued withdrawal from every lane, whatever their funds. */
export function holdBack(queued: Queued, blocks: Blocks, now: number): Change | undefined {
  const { withdrawal, frozen, suspect, userBlocked, recipientStopped } = queued;
  // Its address may have been emptied, and have taken in unscreened money since. Nobody is owed it.
  if (suspect && withdrawal.source)
    return release(withdrawal, 'CANCELLED', { reason: OUTDATED }, now);
  if (suspect) return reviewAsPossiblyPaid(withdrawal, suspect, now);
  const blocked = blocks.sendToReview(withdrawal, userBlocked, now);
  if (blocked) return blocked;
  if (!frozen && !recipientStopped) return undefined;
  const reason = frozen ? FROZEN : RECIPIENT_STOPPED;
  return defer(withdrawal, { status: 'HELD', reason, dueAt: withdrawal.dueAt }, now);
}

/** Keeps a withdrawal from being signed because the database may have forgotten paying it. */
function reviewAsPossiblyPaid(
  withdrawal: Withdrawal,
  { txId, byReference }: Suspect,
  now: number,
): Change {
  const terms = withdrawal.kind === 'refund' ? 'asset and amount' : 'recipient, asset and amount';
  const likeness = byReference ? 'its reference' : `its ${terms}`;
  const message = `Transaction ${txId} has ${likeness}, and Sluice has no record of making it`;
  const review = openReview(withdrawal, UNVERIFIED_APPROVALS, {
    txHash: txId,
    byReference,
    ...(withdrawal.status === 'POLICY_REVIEW' && { unvetted: true }),
  });
  return advance(
    withdrawal,
    ['NEEDS_REVIEW'],
    { reason: { code: 'possibly_paid', message }, review },
    now,
  );
}
