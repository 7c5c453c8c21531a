import { formatAmount } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import { deriveId, HOUSE_USER, withdrawalId } from '../../core/ids.ts';
import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import type { ApproverSignoff } from '../../events/rules/decision.ts';
import type { LaneDirectory } from '../../payments/queries/lane-directory.ts';
import {
  type PricedWithdrawal,
  validateWithdrawal,
  type WithdrawalInput,
} from '../../withdrawals/rules/request.ts';
import { userAt } from '../queries/addresses.ts';
import { findRefund, refundsOf, saveDeposit } from '../queries/deposits.ts';
import {
  amendDeposit,
  type Deposit,
  decidedBy,
  type Refund,
  refuseDecision,
} from '../rules/deposit.ts';
import { withdrawalRequestId } from '../rules/refund.ts';
import { type RuledOut, refuseIfRefunded } from './forgotten-refund.ts';
import { type ActionResult, conflict, refusalOf } from './result.ts';

export interface RefundOrder extends ApproverSignoff, RuledOut {
  requestId: string;
  destination: WithdrawalInput['destination'];
}

/** The house makes the withdrawal, so the money never shows in the user's balance. */
export function refundOrderOf(
  deposit: Deposit,
  destination: WithdrawalInput['destination'],
): WithdrawalInput {
  const { chain, asset, amount } = deposit;
  return {
    userId: HOUSE_USER,
    chain,
    asset: asset.symbol,
    amount: formatAmount(amount),
    destination,
  };
}

/** Checks a destination by today's config, as intake will. */
export async function priceRefund(
  context: Context,
  directory: LaneDirectory,
  deposit: Deposit,
  destination: WithdrawalInput['destination'],
): Promise<PricedWithdrawal | Reason> {
  const chain = context.chains.get(deposit.chain);
  const own = await directory.addressesOn(deposit.chain);
  const validated = validateWithdrawal(refundOrderOf(deposit, destination), chain, own);
  if ('malformed' in validated) return validated.malformed;
  const {
    network,
    asset,
    recipient,
    destination: { memo },
  } = validated.priced;
  if (network !== deposit.network || asset.contract !== deposit.asset.contract) {
    return { code: 'unknown_asset', message: 'The config no longer has the asset that arrived' };
  }
  // It would come back as a new deposit, from one of Sluice's own wallets, and pass.
  const returns =
    (recipient === deposit.to && memo === deposit.memo) ||
    (await userAt(context.database, network, { to: recipient, memo })) !== null;
  if (returns) return { code: 'invalid_address', message: 'The address is a deposit address' };
  return validated.priced;
}

/** Call it under the deposit's lock. A repeated order is recognised before any other check. */
export async function orderRefund(
  { namespace, clock }: Context,
  tx: Session,
  deposit: Deposit,
  { requestId, destination, ruledOut, ...signoff }: RefundOrder,
  priced: PricedWithdrawal | Reason,
): Promise<ActionResult<Deposit>> {
  const id = deriveId(namespace, 'refund', requestId);
  const stored = await findRefund(tx, id);
  if (stored) {
    const asked = 'code' in priced ? { recipient: destination.address, destination } : priced;
    const same =
      stored.depositId === deposit.id &&
      [stored.recipient, stored.destination.address].includes(asked.recipient) &&
      stored.destination.memo === (asked.destination.memo ?? null);
    if (same) return { result: 'repeated', record: deposit };
    return conflict(
      'request_id_conflict',
      'That requestId was used before, with other content',
      id,
    );
  }
  if ('code' in priced) return { result: 'malformed', reason: priced };
  const refused = refuseDecision(deposit, signoff.actor);
  if (refused) return refusalOf(refused);
  const refusal = await refuseIfRefunded(namespace, tx, deposit, {
    ruledOut,
    recipient: priced.recipient,
  });
  if (refusal) return refusal;

  const now = clock.now();
  const ordinal = (await refundsOf(tx, [deposit.id])).length + 1;
  const refund: Refund = {
    id,
    requestId,
    depositId: deposit.id,
    ordinal,
    destination: priced.destination,
    recipient: priced.recipient,
    withdrawalId: withdrawalId(namespace, 'refund', withdrawalRequestId(deposit.id, ordinal)),
    status: 'ORDERED',
    reason: null,
    screening: null,
    orderedBy: signoff.actor,
    createdAt: now,
  };
  const record = amendDeposit(deposit, { status: 'REFUNDING', approvals: [] }, now);
  const proposal = { ...priced.destination };
  const decided = decidedBy(signoff, deposit, { ruling: 'refund', proposal });
  await saveDeposit(tx, { deposit: record, refund, ...decided }, now);
  return { result: 'created', record };
}
