import type { Reason } from '../../core/errors.ts';
import type { AvailableBalances } from '../../ledger/rules/available-balances.ts';
import { holdPostings } from '../../ledger/rules/postings.ts';
import { advance, type Change, type Withdrawal, type WithdrawalTerms } from './withdrawal.ts';

const clear = (held: Withdrawal): Change => advance(held, ['HELD'], {}, held.createdAt);

/** Holds a new withdrawal and moves it `onward`, or rejects it for `refusal` or for want of funds. */
export function admit(
  terms: WithdrawalTerms,
  refusal: Reason | null,
  funds: AvailableBalances,
  onward = clear,
): Change {
  const { userId, asset, amount, fee, fundedBy, createdAt, createdBy } = terms;
  const reason = refusal ?? (fundedBy ? null : funds.take(userId, asset.symbol, amount + fee));
  const change = reason
    ? advance(requested(terms), ['REJECTED'], { reason, debited: 0n, delivered: 0n }, createdAt)
    : onward(requested(terms));
  return {
    ...change,
    passed: ['REQUESTED', ...change.passed],
    postings: reason ? [] : holdPostings(terms),
    signoff: { actor: createdBy, note: null },
  };
}

/** Refused at intake, as opposed to rejected after it was held. */
export function wasRefused({ status, version }: Withdrawal): boolean {
  return status === 'REJECTED' && version === 2;
}

/** Spelt out, because an object this wide is slow to copy ever after if a spread made it. */
function requested(terms: WithdrawalTerms): Withdrawal {
  return {
    id: terms.id,
    kind: terms.kind,
    requestId: terms.requestId,
    userId: terms.userId,
    chain: terms.chain,
    network: terms.network,
    asset: terms.asset,
    amount: terms.amount,
    fee: terms.fee,
    destination: terms.destination,
    recipient: terms.recipient,
    fundedBy: terms.fundedBy,
    sourceLaneId: terms.sourceLaneId,
    source: terms.source,
    alone: terms.alone,
    metadata: terms.metadata,
    createdBy: terms.createdBy,
    createdAt: terms.createdAt,
    status: 'REQUESTED',
    reason: null,
    review: null,
    laneId: null,
    slotId: null,
    pastSlotIds: [],
    walletFaults: 0,
    proof: null,
    txHash: null,
    networkFee: null,
    debited: null,
    delivered: null,
    dueAt: terms.createdAt,
    ruledOut: [],
    version: 1,
    updatedAt: terms.createdAt,
  };
}
