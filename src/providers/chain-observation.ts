import { sum } from '../core/amount.ts';
import type { Observation } from '../core/sender.ts';
import { hasUnreadAttempt, mayHaveArrived, type TrackedAttempt } from './attempts.ts';
import {
  closed,
  contradicts,
  type Evidence,
  isAmountOf,
  type Mined,
  minedIn,
  summary,
  unclear,
  unpaid,
} from './evidence.ts';
import { inFlight } from './record.ts';

interface MinedAttempt {
  entry: TrackedAttempt;
  txHash: string;
  receipt: Mined;
}

/** What the chain says of a slot. Undefined while none of its transactions is in a block. */
export function observationFromChain(evidence: Evidence): Observation | undefined {
  const byHash = new Map<string, MinedAttempt>();
  for (const entry of evidence.tracked) {
    for (const txHash of entry.hashes) {
      const receipt = minedIn(evidence, txHash);
      if (receipt && !byHash.has(txHash)) byHash.set(txHash, { entry, txHash, receipt });
    }
  }
  const mined = [...byHash.values()];
  const paying = mined.filter(({ receipt }) => receipt.transfers.length > 0);
  const winner = paying[0] ?? mined[0];
  if (!winner) return undefined;

  const inclusion = { key: winner.entry.key, height: winner.receipt.height };
  const settled = mined.every(({ receipt }) => receipt.state !== 'included');
  const ending = settled ? endingOf(evidence, winner, paying.length) : undefined;
  if (!ending) return { progress: 'included', inclusion };
  const wallet = evidence.payment.source ? evidence.recipient : evidence.source;
  const ownFees = mined.filter(({ receipt }) => receipt.feePayer === wallet);
  return {
    ...ending,
    inclusion,
    networkFee: sum(ownFees.map(({ receipt }) => receipt.networkFee)),
  };
}

function endingOf(
  evidence: Evidence,
  winner: MinedAttempt,
  payers: number,
): Observation | undefined {
  const { entry, txHash, receipt } = winner;
  const { payment } = evidence;
  const { units, destination } = payment;
  const credits = receipt.transfers
    .filter(({ from }) => from === null || from === evidence.source)
    .filter(({ memo }) => destination.memo === null || memo === destination.memo);
  const credited = sum(credits.map((credit) => credit.units));
  if (receipt.succeeded && isAmountOf(payment, credited) && payers === 1) {
    // Until then the provider's balance leaves it out, and the wallet would seem to be short.
    if (payment.source && entry.record?.stage === 'broadcast') return undefined;
    const proof = { txHash, height: receipt.height, finality: receipt.state, ...summary(evidence) };
    const transfer = { txHash: receipt.canonicalHash ?? txHash, index: credits[0]?.index ?? null };
    const short = credited < units && { unmoved: units - credited };
    return closed(evidence, { kind: 'delivered', txHash, transfer, proof, ...short });
  }
  if (receipt.state !== 'final') return undefined;
  if (payers > 1) {
    const message = 'More than one transaction of this request reached the recipient';
    return unclear(evidence, { code: 'paid_more_than_once', message });
  }
  if (
    payers === 1 ||
    (receipt.succeeded && (entry.kind !== 'drop' || contradicts(evidence, entry)))
  ) {
    const message = 'The transaction is final, and the chain does not show the payment as asked';
    return unclear(evidence, { code: 'delivery_mismatch', message }, credited);
  }
  return unpaidBy(evidence, winner);
}

/** The winner is final and paid nothing, which ends the slot only if nothing else in it can pay. */
function unpaidBy(
  evidence: Evidence,
  { entry, txHash, receipt }: MinedAttempt,
): Observation | undefined {
  const { tracked } = evidence;
  // While the provider is still at work, it may yet sign the payment again.
  const payers = tracked.filter(({ kind }) => kind !== 'drop');
  const isStillAtProvider = ({ record }: TrackedAttempt): boolean =>
    record !== null && inFlight(record) && record.stage !== 'awaiting-signature';
  if (!tracked[0]?.record || payers.some(isStillAtProvider)) return undefined;

  // A relayer's nonce rules nothing out: a contract wallet's failed call can run under another.
  const nonce = receipt.feePayer === evidence.source ? receipt.nonce : null;
  if (nonce === null && hasUnreadAttempt(tracked)) return undefined;
  const excluded = ({ record, attempt, hashes }: TrackedAttempt): boolean => {
    const sameNonce = nonce !== null && (record?.nonce ?? nonce) === nonce;
    if (hashes.length === 0)
      return sameNonce || (record ? record.stage === 'stopped' : !mayHaveArrived(attempt));
    return hashes.every((hash) => hash === txHash || (sameNonce && !minedIn(evidence, hash)));
  };
  const claimed = payers.some(
    (one) => one.record?.stage === 'completed' && (one !== entry || one.record.txHash !== txHash),
  );
  if (claimed || !payers.every(excluded)) {
    const message = 'One transaction ended without paying, and another is not ruled out by it';
    return unclear(evidence, { code: 'provider_unproven', message });
  }
  const proof = { txHash, height: receipt.height, nonce: receipt.nonce, finality: 'final' };
  return entry.kind === 'drop'
    ? unpaid(evidence, 'dropped', { code: 'dropped', message: 'A drop took its nonce' }, proof)
    : unpaid(evidence, 'failed', { code: 'reverted', message: 'It failed on chain' }, proof);
}

/**
 * The provider gave up on a broadcast transaction and used its nonce for another. Undefined unless
 * that one is final and cannot be this payment under another name.
 */
export function observationIfDisplaced(evidence: Evidence): Observation | undefined {
  const signed = evidence.tracked.filter(({ record, hashes }) => {
    return hashes.length > 0 || record?.stage === 'failed';
  });
  for (const { txHash, transfer } of evidence.sameNonceRecords) {
    const receipt = minedIn(evidence, txHash);
    if (receipt?.state !== 'final' || receipt.feePayer !== evidence.source) continue;
    if (receipt.nonce === null || signed.some(({ record }) => record?.nonce !== receipt.nonce)) {
      continue;
    }
    if (!transfer || transfer.to === evidence.recipient || receipt.transfers.length > 0) continue;
    const reason = { code: 'displaced', message: 'Another transaction took its nonce' };
    const proof = { txHash, height: receipt.height, nonce: receipt.nonce, finality: 'final' };
    return unpaid(evidence, 'lapsed', reason, proof);
  }
  return undefined;
}
