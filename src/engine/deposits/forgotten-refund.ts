import type { Deposit } from '../../core/deposit.ts';
import { IN_RECOVERY } from '../../core/recovery.ts';
import type { Session } from '../../store/database.ts';
import { isRecovering, possibleRefunds } from '../../store/unexplained.ts';
import { conflict, type Handled } from './handled.ts';

export interface RuledOut {
  /** Unexplained transactions that the approver has found not to be the deposit's refund. */
  ruledOut?: readonly string[];
}

/**
 * After a restore from backup, a deposit that looks quarantined may have been refunded. A refund to
 * the same `recipient` may go on, since its withdrawal will be matched and wait for approvers.
 */
export async function refuseIfRefunded(
  tx: Session,
  deposit: Deposit,
  { ruledOut = [], recipient }: RuledOut & { recipient?: string },
): Promise<Handled<never> | null> {
  if (await isRecovering(tx, deposit.chain)) return { result: 'unavailable', reason: IN_RECOVERY };
  const suspects = (await possibleRefunds(tx, deposit)).filter(
    ({ txId }) => !ruledOut.includes(txId),
  );
  const [first] = suspects;
  if (!first || suspects.some((one) => one.recipient === recipient)) return null;
  return conflict(
    'possibly_refunded',
    `Transaction ${first.txId} paid its amount to ${first.recipient}, and Sluice has no record of making it. If that was its refund, order the refund to that address again. If not, name the transaction in ruledOut`,
  );
}
