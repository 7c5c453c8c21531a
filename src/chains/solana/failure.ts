import { z } from 'zod';
import type { Json } from '../../core/json.ts';
import type { Payment } from '../../core/payment.ts';
import type { UnpaidCause } from '../../core/sender.ts';
import { referenceCarriedBy, type Wiring } from './reference.ts';

const instructionError = z.object({
  InstructionError: z.tuple([z.number(), z.union([z.string(), z.object({ Custom: z.number() })])]),
});
const underRent = z.object({ InsufficientFundsForRent: z.object({ account_index: z.number() }) });

/** The System and Token programs agree on this code. */
const INSUFFICIENT_FUNDS = 1;

/**
 * An account was closed, frozen (17), made to need a memo (36) or paused (67) after `prepare` read
 * it. That may be no fault of the withdrawal's, so the next `prepare` judges it afresh.
 */
const STATE_CHANGED = new Set<string | number>([
  'InvalidAccountData',
  'IncorrectProgramId',
  'InvalidAccountOwner',
  'UninitializedAccount',
  17,
  36,
  67,
]);

/** What the error of one of Sluice's own transactions comes to. */
export function causeOf(err: Json, message: Wiring): UnpaidCause {
  if (accountUnderRent(err) === 0) return 'insufficient-gas';
  const failure = instructionError.safeParse(err).data?.InstructionError;
  if (!failure) return 'failed';
  const [index, detail] = failure;
  const code = typeof detail === 'string' ? detail : detail.Custom;
  if (code !== INSUFFICIENT_FUNDS) return STATE_CHANGED.has(code) ? 'lapsed' : 'failed';
  const isTransfer = referenceCarriedBy(message, message.instructions[index]) !== null;
  return isTransfer ? 'insufficient-liquidity' : 'insufficient-gas';
}

/** The reference of the payment at which it failed. Null if the error points to none. */
export function culpritOf(err: Json, message: Wiring): string | null {
  const { instructions } = message;
  const account = accountUnderRent(err);
  const index = account
    ? instructions.findIndex(({ accounts }) => accounts.includes(account))
    : (instructionError.safeParse(err).data?.InstructionError[0] ?? -1);
  if (index < 0) return null;
  // A payment's instructions end with its transfer, which has the reference.
  const references = instructions.slice(index).map((one) => referenceCarriedBy(message, one));
  return references.find((reference) => reference !== null) ?? null;
}

/** It may have been what failed its last batch, so it goes alone. */
export function isSuspect({ lastProof }: Payment): boolean {
  return lastProof?.suspect === true;
}

function accountUnderRent(err: Json): number | undefined {
  return underRent.safeParse(err).data?.InsufficientFundsForRent.account_index;
}
