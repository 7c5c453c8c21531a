import type { Reason } from '../core/errors.ts';
import type { Signoff } from '../core/event.ts';
import { WAITS } from '../core/policy/vetting.ts';
import { IN_RECOVERY } from '../core/recovery.ts';
import { outcomeOf } from '../core/status.ts';
import { release, type Withdrawal } from '../core/withdrawal.ts';
import type { Clearance } from '../store/gate.ts';
import { type Amendment, amend } from './amend.ts';
import type { Context } from './context.ts';

const CANCELLED: Reason = { code: 'cancelled', message: 'It was cancelled before it was signed' };

/** Cancelling twice gives the same answer, so that a lost reply can be asked for again. */
export function cancel(context: Context, id: string, signoff: Signoff): Promise<Amendment> {
  return amend(context, id, async (withdrawal, clearance) => {
    if (withdrawal.status === 'CANCELLED') return null;
    const obstacle = obstacleTo(withdrawal, clearance);
    if (obstacle) return { refused: { code: 'not_cancellable', message: obstacle } };
    if (clearance.recovering) return { refused: IN_RECOVERY };
    return {
      ...release(withdrawal, 'CANCELLED', { reason: CANCELLED }, context.clock.now()),
      signoff,
    };
  });
}

function obstacleTo({ status, slotId, reason }: Withdrawal, { suspect }: Clearance): string | null {
  if (outcomeOf(status) !== 'pending') return `It has already ended as ${status}`;
  if (slotId !== null) return 'It has been signed and may land. An operator can drop it';
  if (status === 'NEEDS_REVIEW' || suspect)
    return 'It may have been paid. Approvers must resolve it';
  if (reason?.code === WAITS.compliance.code) return 'It is under compliance review';
  return null;
}
