import { formatAmount } from './amount.ts';
import type { Reason } from './errors.ts';
import { holdPostings } from './ledger.ts';
import { advance, type Change, type Withdrawal, type WithdrawalTerms } from './withdrawal.ts';

/** Users' available balances while one commit's requests draw on them in turn. */
export class Purse {
  readonly #available = new Map<string, bigint>();

  constructor(balances: Iterable<{ userId: string; asset: string; available: bigint }>) {
    for (const { userId, asset, available } of balances) this.add(userId, asset, available);
  }

  add(userId: string, asset: string, amount: bigint): void {
    const key = `${asset}\0${userId}`;
    this.#available.set(key, (this.#available.get(key) ?? 0n) + amount);
  }

  /** Takes the amount, or says why not. */
  take(userId: string, asset: string, amount: bigint): Reason | null {
    const available = this.#available.get(`${asset}\0${userId}`) ?? 0n;
    if (available < amount) {
      const message = `It needs ${formatAmount(amount)} ${asset}, and ${formatAmount(available)} is available`;
      return { code: 'insufficient_funds', message };
    }
    this.add(userId, asset, -amount);
    return null;
  }
}

const clear = (held: Withdrawal): Change => advance(held, ['HELD'], {}, held.createdAt);

/** Holds a new withdrawal and moves it `onward`, or rejects it for `refusal` or for want of funds. */
export function admit(
  terms: WithdrawalTerms,
  refusal: Reason | null,
  purse: Purse,
  onward = clear,
): Change {
  const { userId, asset, amount, fee, fundedBy, createdAt, createdBy } = terms;
  const reason = refusal ?? (fundedBy ? null : purse.take(userId, asset.symbol, amount + fee));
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

/** Refused at the door, as opposed to rejected after it was held. */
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
    metadata: terms.metadata,
    createdBy: terms.createdBy,
    createdAt: terms.createdAt,
    status: 'REQUESTED',
    reason: null,
    review: null,
    laneId: null,
    slotId: null,
    pastSlotIds: [],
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
