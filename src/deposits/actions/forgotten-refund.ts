import { BackendError, type Reason } from '../../core/errors.ts';
import { withdrawalId } from '../../core/ids.ts';
import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import { isRecovering } from '../../payments/queries/unexplained.ts';
import { IN_RECOVERY } from '../../payments/rules/recovery.ts';
import { possibleRefunds } from '../queries/deposits.ts';
import type { Deposit } from '../rules/deposit.ts';
import { withdrawalRequestId } from '../rules/refund.ts';
import type { ActionResult } from './result.ts';

/** A deposit's refunds are known by their references up to this many. Each takes an approver's order. */
const REFUNDS_RECOGNISED = 20;

export interface RuledOut {
  /** Unexplained transactions that the approver has found not to be the deposit's refund. */
  ruledOut?: readonly string[];
}

/**
 * After a restore from backup, a deposit that looks quarantined may have been refunded. A refund to
 * the same `recipient` may go on, since its withdrawal will be matched and wait for approvers.
 */
export async function refuseIfRefunded(
  namespace: string,
  tx: Session,
  deposit: Deposit,
  { ruledOut = [], recipient }: RuledOut & { recipient?: string },
): Promise<ActionResult<never> | null> {
  if (await isRecovering(tx, deposit.chain)) return { result: 'unavailable', reason: IN_RECOVERY };
  const suspects = (await possibleRefunds(tx, deposit, refundIdsOf(namespace, deposit))).filter(
    ({ txId }) => !ruledOut.includes(txId),
  );
  const [first] = suspects;
  if (!first || suspects.some((one) => one.recipient === recipient)) return null;
  return { result: 'conflict', reason: possiblyRefunded(first) };
}

/**
 * The same question for a deposit that passed screening, which after a restore may be its second
 * screening. Throws until the lanes' histories have been read, so that the saga's step is retried.
 */
export async function checkForForgottenRefund(
  { database, chains, namespace }: Context,
  deposit: Deposit,
): Promise<Reason | null> {
  // In this order, since a lane's check is what starts a recovery.
  if (await hasUncheckedLane(database, deposit.chain)) {
    throw new BackendError('lanes_unchecked', "The chain's lanes have not all been checked yet");
  }
  if (await isRecovering(database, deposit.chain)) {
    throw new BackendError(IN_RECOVERY.code, IN_RECOVERY.message);
  }
  const reader = chains.get(deposit.chain)?.reader;
  const heightOf = async (txHash: string, recipient: string): Promise<number | undefined> => {
    const receipt = await reader?.receipt({ txHash, recipient, asset: deposit.asset });
    return receipt && 'height' in receipt ? receipt.height : undefined;
  };
  for (const payment of await possibleRefunds(database, deposit, refundIdsOf(namespace, deposit))) {
    if (payment.recipient === null) return possiblyRefunded(payment);
    const paidAt = await heightOf(payment.txId, payment.recipient);
    const arrivedAt = deposit.sinceHeight ?? (await heightOf(deposit.txHash, deposit.to));
    // Or one old payment would send every later deposit of its amount to quarantine.
    const cameFirst = paidAt !== undefined && arrivedAt !== undefined && paidAt < arrivedAt;
    if (!cameFirst) return possiblyRefunded(payment);
  }
  return null;
}

/** A provider may show nothing of a request but its reference until it has broadcast it. */
function refundIdsOf(namespace: string, { id }: Deposit): string[] {
  return Array.from({ length: REFUNDS_RECOGNISED }, (_, index) =>
    withdrawalId(namespace, 'refund', withdrawalRequestId(id, index + 1)),
  );
}

function possiblyRefunded({ txId, recipient }: { txId: string; recipient: string | null }): Reason {
  const message =
    recipient === null
      ? `Request ${txId} at the provider is a refund of it, and Sluice has no record of making it. Wait until the provider has paid it, or cancel it there`
      : `Transaction ${txId} paid its amount to ${recipient}, and Sluice has no record of making it. If that was its refund, order the refund to that address again. If not, name the transaction in ruledOut`;
  return { code: 'possibly_refunded', message };
}

/** A lane that cannot be checked has a `problem`, and is not waited for. */
async function hasUncheckedLane(session: Session, chain: string): Promise<boolean> {
  const unchecked = await session.query(
    `select from lanes where chain = $1 and not retired and problem is null and not (
       checked and exists (select from workers where workers.id = owner and lease_until > database_time())
     )`,
    [chain],
  );
  return unchecked.length > 0;
}
