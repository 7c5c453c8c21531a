import type { WithdrawalSubject } from '../../core/screening.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';

/** A withdrawal as screeners see it. */
export function subjectOf(withdrawal: Withdrawal): WithdrawalSubject {
  const { id, userId, chain, asset, amount, destination, createdAt: at } = withdrawal;
  const terms = { id, userId, chain, asset: asset.symbol, amount, at };
  return { ...terms, direction: 'withdrawal', ...destination };
}
