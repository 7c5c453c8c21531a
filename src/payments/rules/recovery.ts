import type { Reason } from '../../core/errors.ts';

/** The answer to whatever would accept, sign or release while a payment may have been forgotten. */
export const IN_RECOVERY: Reason = {
  code: 'in_recovery',
  message: 'The chain is in recovery until an operator has synced its lanes',
};
