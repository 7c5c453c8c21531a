import { formatUnits, sum } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Payment } from '../../core/payment.ts';
import type { AttemptKind, Verdict } from '../../core/sender.ts';
import { sameAddress } from './address.ts';
import type { Outcome } from './receipt.ts';
import { type BlockId, quantity, type WireReceipt, type WireTransaction } from './replies.ts';

const REASONS = {
  dropped: { code: 'dropped', message: 'A drop took its nonce' },
  reverted: { code: 'reverted', message: 'The transaction failed on chain' },
  itemFailed: { code: 'reverted', message: 'Its part of the transaction failed on chain' },
  unlogged: {
    code: 'transfer_not_logged',
    message: 'The transaction succeeded, and the token logged no transfer to the recipient',
  },
  noItems: {
    code: 'transfer_not_logged',
    message: 'The transaction succeeded, and its receipt does not say how each item ended',
  },
};

/**
 * What one of Sluice's own attempts did for a payment. `items` are the withdrawals of a batch, in
 * order. Only `delivered` may precede finality.
 */
export function verdictOnAttempt(
  payment: Payment,
  wallet: string,
  kind: AttemptKind,
  outcome: Outcome,
  items?: readonly string[],
): Verdict {
  const proof = proofOf(outcome.txHash, outcome.block);
  if (kind === 'drop') return { kind: 'unpaid', cause: 'dropped', reason: REASONS.dropped, proof };
  const failed = (reason: Reason): Verdict => ({ kind: 'unpaid', cause: 'failed', reason, proof });
  if (!outcome.succeeded) return failed(REASONS.reverted);
  if (!items) return verdictOnLogs(payment, wallet, outcome, outcome.tokenTransfers);

  const { itemEnds, tokenTransfers } = outcome;
  const place = items.indexOf(payment.withdrawalId);
  const end = itemEnds.length === items.length ? itemEnds[place] : undefined;
  if (!end)
    return { kind: 'unclear', reason: REASONS.noItems, mayStillLand: false, evidence: proof };
  if (!end.succeeded) return failed(REASONS.itemFailed);
  // Only the logs since the item before are its own, which tells two equal payments apart.
  const start = itemEnds[place - 1]?.index ?? 0;
  const own = tokenTransfers.filter(({ index }) => index > start && index < end.index);
  return verdictOnLogs(payment, wallet, outcome, own, end.index);
}

/** For a call that succeeded. In a batch, `endIndex` is the place of the log that ended it. */
function verdictOnLogs(
  payment: Payment,
  wallet: string,
  { txHash, block }: Outcome,
  transfers: Outcome['tokenTransfers'],
  endIndex?: number,
): Verdict {
  const { asset, source, destination } = payment;
  const proof = proofOf(txHash, block);
  const credits = transfers.filter(
    ({ contract, from, to }) =>
      sameAddress(contract, asset.contract) &&
      sameAddress(from, source?.address ?? wallet) &&
      sameAddress(to, destination.address),
  );
  const index = credits[0]?.index ?? endIndex ?? 0;
  const delivered = { kind: 'delivered', txHash, transfer: { txHash, index }, proof } as const;
  const units = sum(credits.map((credit) => credit.units));
  if (asset.contract === null || units >= payment.units) return delivered;

  // A token that returned false and one that moved the money without a log look the same.
  const place = endIndex === undefined ? {} : { index };
  const unclear = { kind: 'unclear', mayStillLand: false, evidence: proof, ...place } as const;
  if (credits.length === 0) return { ...unclear, reason: REASONS.unlogged };
  if (source) return { ...delivered, withheld: payment.units - units };
  const message = `The recipient got only ${formatUnits(units, asset.decimals)} ${asset.symbol}`;
  return { ...unclear, units, reason: { code: 'short_delivery', message } };
}

/** What it means for a payment that somebody else's transaction took its nonce, finally. */
export function verdictOnForeignTx(
  payment: Payment,
  dropping: boolean,
  block: BlockId,
  [transaction, receipt]: [WireTransaction, WireReceipt],
): Verdict {
  const proof = proofOf(transaction.hash, block);
  // It could be this very payment, made by hand or by a forgotten attempt, in any shape at all.
  const { source, destination } = payment;
  const signs = source ? [source.address.slice(2), source.salt] : [destination.address.slice(2)];
  const logged = receipt.logs.flatMap(({ address, topics, data }) => [address, data, ...topics]);
  const mentions = [transaction.to ?? '', transaction.input, ...logged].some((text) =>
    signs.some((sign) => text.toLowerCase().includes(sign.toLowerCase())),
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
