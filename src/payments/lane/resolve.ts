import { BackendError, type Reason } from '../../core/errors.ts';
import { outcomeOf } from '../../core/status.ts';
import { applyResolution, receiptFor, transactionIn } from '../actions/review.ts';
import { isRecovering } from '../queries/unexplained.ts';
import { findWithdrawal } from '../queries/withdrawals.ts';
import { IN_RECOVERY } from '../rules/recovery.ts';
import type { Resolution } from '../rules/resolution.ts';
import { nextSlotState } from '../rules/slot-update.ts';
import type { LeasedLane } from './leased-lane.ts';
import { observe } from './observe.ts';
import { saveSlotUpdates, slotContextOf } from './watch.ts';

/** Looks at the slot again, and applies an approver's resolution. Returns why it was refused. */
export async function resolveInSlot(
  lane: LeasedLane,
  resolution: Resolution,
): Promise<Reason | undefined> {
  const slot = lane.slotOf(resolution.withdrawalId);
  const withdrawal = slot?.withdrawals.find(({ id }) => id === resolution.withdrawalId);
  if (!slot || !withdrawal) {
    // Looking again gave proof, and the withdrawal has moved on by itself.
    const { status = 'HELD' } =
      (await findWithdrawal(lane.context.database, resolution.withdrawalId)) ?? {};
    if (outcomeOf(status) === resolution.outcome) return undefined;
    return {
      code: 'review_changed',
      message: `Sluice looked again and found proof. It is now ${status}`,
    };
  }

  const [observation] = await observe(lane, [slot]);
  if (!observation)
    throw new BackendError('backend_unavailable', 'Sluice could not look at it again');
  const verdict = observation.verdicts?.get(withdrawal.id);
  const txHash = transactionIn(withdrawal, resolution);
  const unclear = verdict?.kind === 'unclear' ? verdict : undefined;
  const own = slot.attempts.some((attempt) => attempt.txHash === txHash);
  const recheck = {
    // With any other answer the next watch will decide it, or it is in flight once more.
    mayStillLand: unclear?.mayStillLand ?? true,
    units: unclear?.units,
    txHash,
    receipt: await receiptFor(lane.wallet.chain, withdrawal, txHash, lane.sender.address),
    own,
    ownIndex: own ? unclear?.index : undefined,
  };

  let refusal: Reason | undefined;
  await lane.commit(true, async (tx) => {
    const recovering = await isRecovering(tx, lane.settings.id);
    const resolved =
      recovering && resolution.outcome !== 'paid'
        ? { refused: IN_RECOVERY }
        : await applyResolution(tx, withdrawal, resolution, recheck, lane.now);
    if (!('refused' in resolved)) {
      return saveSlotUpdates(tx, lane, [
        nextSlotState(slot, observation, slotContextOf(lane, recovering), [resolved]),
      ]);
    }
    refusal = resolved.refused;
    return {};
  });
  return refusal;
}
