import { formatUnits, sum } from '../../core/amount.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Payment } from '../../core/payment.ts';
import type { AttemptKind, Verdict } from '../../core/sender.ts';
import { sameAddress } from './address.ts';
import type { Outcome } from './receipt.ts';
import { type BlockId, quantity, type WireReceipt, type WireTransaction } from './wire.ts';

const DROPPED = { code: 'dropped', message: 'A drop took its nonce' };

/** What one of Sluice's own attempts did for its payment. Only `delivered` may precede finality. */
export function judgeAttempt(
  payment: Payment,
  wallet: string,
  kind: AttemptKind,
  outcome: Outcome,
): Verdict {
  const { txHash } = outcome;
  const proof = proofOf(txHash, outcome.block);
  if (kind === 'drop') return { kind: 'unpaid', cause: 'dropped', reason: DROPPED, proof };
  if (!outcome.succeeded) {
    const reason = { code: 'reverted', message: 'The transaction failed on chain' };
    return { kind: 'unpaid', cause: 'failed', reason, proof };
  }
  const { asset, destination } = payment;
  if (asset.contract === null) return { kind: 'delivered', txHash, proof };

  const credits = outcome.tokenTransfers.filter(
    ({ contract, from, to }) =>
      sameAddress(contract, asset.contract) &&
      sameAddress(from, wallet) &&
      sameAddress(to, destination.address),
  );
  const units = sum(credits.map((credit) => credit.units));
  if (units >= payment.units) return { kind: 'delivered', txHash, proof };

  // A token that returned false and one that moved the money without a log look the same.
  const unclear = { kind: 'unclear', mayStillLand: false, evidence: proof } as const;
  if (credits.length === 0) {
    const message = 'The transaction succeeded, and the token logged no transfer to the recipient';
    return { ...unclear, reason: { code: 'transfer_not_logged', message } };
  }
  const message = `The recipient got only ${formatUnits(units, asset.decimals)} ${asset.symbol}`;
  return { ...unclear, units, reason: { code: 'short_delivery', message } };
}

/** What it means for a payment that somebody else's transaction took its nonce, finally. */
export function judgeIntruder(
  payment: Payment,
  dropping: boolean,
  block: BlockId,
  [transaction, receipt]: [WireTransaction, WireReceipt],
): Verdict {
  const proof = proofOf(transaction.hash, block);
  // It could be this very payment, made by hand or by a forgotten attempt, in any shape at all.
  const recipient = payment.destination.address.slice(2).toLowerCase();
  const logged = receipt.logs.flatMap(({ address, topics, data }) => [address, data, ...topics]);
  const mentions = [transaction.to ?? '', transaction.input, ...logged].some((text) =>
    text.toLowerCase().includes(recipient),
  );
  if (mentions && quantity(receipt.status) === 1n) {
    const message = 'A transaction from outside Sluice took the nonce, and involves the recipient';
    const reason = { code: 'possibly_paid_outside', message };
    return { kind: 'unclear', reason, mayStillLand: false, evidence: proof };
  }
  const reason = {
    code: 'nonce_taken',
    message: 'A transaction from outside Sluice took the nonce',
  };
  return { kind: 'unpaid', cause: dropping ? 'dropped' : 'lapsed', reason, proof };
}

/** The nonce is used, finally, and no node can say by what. */
export function unidentified(nonce: number): Verdict {
  const message = `Nonce ${nonce} is used, and no endpoint can show the transaction that used it`;
  const reason = { code: 'consumer_unknown', message };
  return { kind: 'unclear', reason, mayStillLand: false, evidence: { nonce } };
}

export function contested(txHash: string, block: BlockId): Verdict {
  const message = 'Another transaction took the nonce, yet an endpoint has a receipt for this one';
  const reason = { code: 'endpoints_disagree', message };
  return { kind: 'unclear', reason, mayStillLand: false, evidence: proofOf(txHash, block) };
}

function proofOf(txHash: string, block: BlockId): JsonObject {
  return { txHash, height: block.height, blockHash: block.hash };
}
