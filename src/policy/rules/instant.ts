import type { Reason } from '../../core/errors.ts';
import type { WithdrawalTerms } from '../../payments/rules/withdrawal.ts';
import type { Policy, Rule } from './policy.ts';
import type { SavedAddress, User } from './user.ts';

// The rules that can refuse a request before anything is held. Limits are in limits.ts.

export interface Violation {
  rule: Rule;
  reason: Reason;
}

export type PolicyTerms = Pick<
  WithdrawalTerms,
  'kind' | 'chain' | 'asset' | 'amount' | 'destination'
>;

function violationOf(rule: Rule, code: string, message: string): Violation {
  return { rule, reason: { code, message } };
}

/** Asked at acceptance, and again whenever an attempt that could pay is stored. */
export function blockViolation(
  policy: Policy | undefined,
  { kind, chain, destination }: PolicyTerms,
  userBlocked: boolean,
): Violation | null {
  if (kind === 'user' && userBlocked) {
    return violationOf('blockedUser', 'user_blocked', 'The user may not withdraw');
  }
  if (policy?.screening.blocked?.has(chain, destination.address)) {
    return violationOf('blockedList', 'address_blocked', 'The address may not be paid');
  }
  return null;
}

export function instantViolation(
  policy: Policy,
  terms: PolicyTerms,
  { standing }: User,
  saved: Pick<SavedAddress, 'confirmedAt'> | undefined,
  now: number,
): Violation | null {
  const block = blockViolation(policy, terms, standing === 'blocked');
  if (block || terms.kind !== 'user') return block;
  if (standing === 'unverified' && policy.unverified === 'refuse') {
    return violationOf('unverified', 'user_unverified', 'The user has not been verified');
  }

  if (!policy.addressBook.required) return null;
  if (!saved) {
    const message = "The address, with its memo, is not in the user's address book";
    return violationOf('addressBook', 'address_not_registered', message);
  }
  const from = usableAt(policy, saved);
  if (from === null) {
    return violationOf(
      'addressBook',
      'address_not_confirmed',
      'The address has not been confirmed',
    );
  }
  // Without a waiting period, clocks that differ between processes must not make one.
  if (policy.addressBook.waitingPeriodMs === 0 || now >= from) return null;
  const message = `The address is new, and can be paid from ${new Date(from).toISOString()}`;
  return violationOf('addressBook', 'address_too_new', message);
}

export function usableAt(
  policy: Policy | undefined,
  { confirmedAt }: Pick<SavedAddress, 'confirmedAt'>,
): number | null {
  return confirmedAt === null ? null : confirmedAt + (policy?.addressBook.waitingPeriodMs ?? 0);
}
