import type { Reason } from '../../core/errors.ts';
import { outcomeOf } from '../../core/status.ts';
import type { GateFacts } from '../../payments/rules/gate.ts';
import { IN_RECOVERY } from '../../payments/rules/recovery.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import { WAIT_REASONS } from '../../policy/rules/slow.ts';

export function refusalToCancel(
  { status, slotId, reason }: Withdrawal,
  { suspect, recovering }: Pick<GateFacts, 'suspect' | 'recovering'>,
): Reason | null {
  const refuse = (message: string): Reason => ({ code: 'not_cancellable', message });
  if (outcomeOf(status) !== 'pending') return refuse(`It has already ended as ${status}`);
  if (slotId !== null) return refuse('It has been signed and may land. An operator can drop it');
  if (status === 'NEEDS_REVIEW' || suspect) {
    return refuse('It may have been paid. Approvers must resolve it');
  }
  if (reason?.code === WAIT_REASONS.compliance.code) return refuse('It is under compliance review');
  return recovering ? IN_RECOVERY : null;
}
