import { sum } from '../core/amount.ts';
import type { Observation } from '../core/sender.ts';
import {
  closed,
  contradicts,
  type Evidence,
  type Mined,
  minedIn,
  summary,
  unclear,
  unpaid,
} from './evidence.ts';
import type { Link } from './links.ts';
import { inFlight } from './record.ts';

interface Winner {
  link: Link;
  txHash: string;
  receipt: Mined;
}

/** What the chain says of a slot. Undefined while none of its transactions is in a block. */
export function judgeMined(evidence: Evidence): Observation | undefined {
  const byHash = new Map<string, Winner>();
  for (const link of evidence.links) {
    for (const txHash of link.hashes) {
      const receipt = minedIn(evidence, txHash);
      if (receipt && !byHash.has(txHash)) byHash.set(txHash, { link, txHash, receipt });
    }
  }
  const mined = [...byHash.values()];
  const paying = mined.filter(({ receipt }) => receipt.transfers.length > 0);
  const winner = paying[0] ?? mined[0];
  if (!winner) return undefined;

  const inclusion = { key: winner.link.key, height: winner.receipt.height };
  const settled = mined.every(({ receipt }) => receipt.state !== 'included');
  const ending = settled ? endingOf(evidence, winner, paying.length) : undefined;
  if (!ending) return { progress: 'included', inclusion };
  const ownFees = mined.filter(({ receipt }) => receipt.feePayer === evidence.source);
  return {
    ...ending,
    inclusion,
    networkFee: sum(ownFees.map(({ receipt }) => receipt.networkFee)),
  };
}

function endingOf(evidence: Evidence, winner: Winner, payers: number): Observation | undefined {
  const { link, txHash, receipt } = winner;
  const { units, destination } = evidence.payment;
  const credited = sum(
    receipt.transfers
      .filter(({ from }) => from === null || from === evidence.source)
      .filter(({ memo }) => destination.memo === null || memo === destination.memo)
      .map((transfer) => transfer.units),
  );
  if (receipt.succeeded && credited === units && payers === 1) {
    const proof = { txHash, height: receipt.height, finality: receipt.state, ...summary(evidence) };
    return closed(evidence, { kind: 'delivered', txHash, proof });
  }
  if (receipt.state !== 'final') return undefined;
  if (payers > 1) {
    const message = 'More than one transaction of this request reached the recipient';
    return unclear(evidence, { code: 'paid_more_than_once', message });
  }
  if (
    payers === 1 ||
    (receipt.succeeded && (link.kind !== 'drop' || contradicts(evidence, link)))
  ) {
    const message = 'The transaction is final, and the chain does not show the payment as asked';
    return unclear(evidence, { code: 'delivery_mismatch', message }, credited);
  }
  return unpaidBy(evidence, winner);
}

/** The winner is final and paid nothing, which ends the slot only if nothing else in it can pay. */
function unpaidBy(evidence: Evidence, { link, txHash, receipt }: Winner): Observation | undefined {
  const { links } = evidence;
  // While the provider is still at work, it may yet sign the payment again.
  const payers = links.filter(({ kind }) => kind !== 'drop');
  if (!links[0]?.record || payers.some(({ record }) => record && inFlight(record)))
    return undefined;

  // A relayer's nonce rules nothing out: a contract wallet's failed call can run under another.
  const nonce = receipt.feePayer === evidence.source ? receipt.nonce : null;
  const excluded = ({ record, hashes }: Link): boolean => {
    const sameNonce = nonce !== null && (record?.nonce ?? nonce) === nonce;
    if (hashes.length === 0) return !record || record.stage === 'stopped' || sameNonce;
    return hashes.every((hash) => hash === txHash || (sameNonce && !minedIn(evidence, hash)));
  };
  const claimed = payers.some(
    (one) => one.record?.stage === 'completed' && (one !== link || one.record.txHash !== txHash),
  );
  if (claimed || !payers.every(excluded)) {
    const message = 'One transaction ended without paying, and another is not ruled out by it';
    return unclear(evidence, { code: 'provider_unproven', message });
  }
  const proof = { txHash, height: receipt.height, nonce: receipt.nonce, finality: 'final' };
  return link.kind === 'drop'
    ? unpaid(evidence, 'dropped', { code: 'dropped', message: 'A drop took its nonce' }, proof)
    : unpaid(evidence, 'failed', { code: 'reverted', message: 'It failed on chain' }, proof);
}

/**
 * The provider gave up on a broadcast transaction and used its nonce for another. Undefined unless
 * that one is final and cannot be this payment under another name.
 */
export function judgeDisplaced(evidence: Evidence): Observation | undefined {
  const signed = evidence.links.filter(({ record, hashes }) => {
    return hashes.length > 0 || record?.stage === 'failed';
  });
  for (const { txHash, transfer } of evidence.rivals) {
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
