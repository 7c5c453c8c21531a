import type { Reason } from '../../core/errors.ts';
import type { Context } from '../../db/context.ts';
import type { Signoff } from '../../events/rules/event.ts';
import { type ChangeResult, changeWithdrawal } from '../../payments/actions/change-withdrawal.ts';
import { release } from '../../payments/rules/withdrawal.ts';
import { refusalToCancel } from '../rules/cancel.ts';

const CANCELLED: Reason = { code: 'cancelled', message: 'It was cancelled before it was signed' };

/** Cancelling twice gives the same answer, so that a lost reply can be asked for again. */
export function cancel(context: Context, id: string, signoff: Signoff): Promise<ChangeResult> {
  return changeWithdrawal(context, id, async (withdrawal, gateFacts) => {
    if (withdrawal.status === 'CANCELLED') return null;
    const refused = refusalToCancel(withdrawal, gateFacts);
    if (refused) return { refused };
    return {
      ...release(withdrawal, 'CANCELLED', { reason: CANCELLED }, context.clock.now()),
      signoff,
    };
  });
}
