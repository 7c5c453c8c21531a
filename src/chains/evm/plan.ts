import type { Reason } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Refusal } from '../../core/sender.ts';
import type { Call } from './transaction.ts';

/** A slot that has yet to be priced and signed. Upkeep has no payments. */
export interface Planned {
  payments: readonly Payment[];
  call: Call;
  gas: bigint;
  /** It goes through one of Sluice's contracts, which a lone collection does too. */
  batched: boolean;
}

export const BUSY: Reason = { code: 'lane_busy', message: 'The lane has no room for it yet' };

export function refusalsOf(
  payments: readonly Payment[],
  retry: Refusal['retry'],
  reason: Reason,
): Refusal[] {
  return payments.map(({ withdrawalId }) => ({ withdrawalId, retry, reason }));
}
