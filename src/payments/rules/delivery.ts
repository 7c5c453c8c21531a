import { sum, toUnits } from '../../core/amount.ts';
import type { Receipt } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import { spellHash } from '../../core/ids.ts';
import type { TransferId } from '../../core/payment.ts';
import type { Withdrawal } from './withdrawal.ts';

// One transfer proves one withdrawal. These rules say whether a transfer is still free to.

/** A paid withdrawal, as far as it lays claim to a transfer. */
export interface Claim {
  withdrawalId: string;
  slotId: string | null;
  txHash: string;
  recipient: string;
  asset: string;
  amount: bigint;
  /** Null if only its transaction is known: approvers vouched for it, or format 1 stored it. */
  transfer: TransferId | null;
}

/** What a transaction shows of a withdrawal. */
export type Delivery =
  /** A final transfer that no other withdrawal counts credited it in full. */
  | { shows: 'full'; transfer: TransferId }
  /** What it sent to the recipient belongs to another withdrawal. */
  | { shows: 'taken' }
  /** Too little, or nothing that Sluice can read. `transfer` is what resolving it as paid would use up. */
  | { shows: 'unproven'; transfer?: TransferId };

type Credit = { index: number; units: bigint };

export const TRANSFER_TAKEN: Reason = {
  code: 'transfer_taken',
  message: "That transaction's transfer to the recipient belongs to another withdrawal",
};

export function normalized({ txHash, index }: TransferId): TransferId {
  return { txHash: spellHash(txHash), index };
}

export function claimOf(withdrawal: Withdrawal, transfer: TransferId): Claim {
  const { id: withdrawalId, slotId, recipient, asset, amount } = withdrawal;
  const { txHash } = transfer;
  return { withdrawalId, slotId, txHash, recipient, asset: asset.symbol, amount, transfer };
}

/** `claims` are those on the transfer's transaction. */
export function isTaken(
  withdrawal: Withdrawal,
  { index }: TransferId,
  claims: readonly Claim[],
): boolean {
  return rivalsOf(withdrawal, claims).some(({ transfer, amount, slotId }) => {
    if (index !== null && typeof transfer?.index === 'number') return transfer.index === index;
    // A sender tells the payments of one slot apart by itself.
    const isNeighbour = transfer === null && slotId !== null && slotId === withdrawal.slotId;
    return amount === withdrawal.amount && !isNeighbour;
  });
}

/**
 * `receipt` is null where the chain cannot be read. `ownIndex` is the only place at which this
 * transaction can have paid the withdrawal, if its sender knows one.
 */
export function deliveryIn(
  withdrawal: Withdrawal,
  { txHash, receipt, ownIndex }: { txHash: string; receipt: Receipt | null; ownIndex?: number },
  claims: readonly Claim[],
): Delivery {
  if (receipt === null) {
    const transfer = normalized({ txHash, index: null });
    return isTaken(withdrawal, transfer, claims)
      ? { shows: 'taken' }
      : { shows: 'unproven', transfer };
  }
  if (receipt.state !== 'final' || !receipt.succeeded) return { shows: 'unproven' };

  const { amount, asset, destination } = withdrawal;
  const fits = ({ memo }: { memo: string | null }): boolean =>
    destination.memo === null || memo === destination.memo;
  const credits = receipt.transfers.filter(fits);
  // A sender that knows each payment's place has told it from those of its neighbours in the slot.
  const isElsewhere = ({ slotId, transfer }: Claim): boolean =>
    ownIndex !== undefined &&
    slotId === withdrawal.slotId &&
    typeof transfer?.index === 'number' &&
    transfer.index !== ownIndex;
  const rivals = claims.filter((claim) => !isElsewhere(claim));
  const free = unclaimed(receipt.transfers, withdrawal, rivals).filter(
    (credit) => fits(credit) && credit.index === (ownIndex ?? credit.index),
  );
  const idOf = ({ index }: Credit): TransferId =>
    normalized({ txHash: receipt.canonicalHash ?? txHash, index });

  const units = toUnits(amount, asset.decimals);
  const full = fullPaymentAmong(free, units);
  if (full) return { shows: 'full', transfer: idOf(full) };
  if (credits.length === 0) return { shows: 'unproven' };
  const [first] = free;
  if (!first || (ownIndex === undefined && fullPaymentAmong(credits, units)))
    return { shows: 'taken' };
  return { shows: 'unproven', transfer: idOf(first) };
}

function rivalsOf({ id, recipient, asset }: Withdrawal, claims: readonly Claim[]): Claim[] {
  return claims.filter(
    (claim) =>
      claim.withdrawalId !== id && claim.recipient === recipient && claim.asset === asset.symbol,
  );
}

/** A token may credit one payment in parts, and then the first part stands for them all. */
function fullPaymentAmong(credits: readonly Credit[], units: bigint): Credit | undefined {
  const inParts = sum(credits.map((credit) => credit.units)) === units;
  return credits.find((credit) => credit.units === units) ?? (inParts ? credits[0] : undefined);
}

function unclaimed<One extends Credit>(
  credits: readonly One[],
  withdrawal: Withdrawal,
  claims: readonly Claim[],
): One[] {
  const free = new Set(credits);
  const hasIndex = ({ transfer }: Claim): number => Number(typeof transfer?.index === 'number');
  const rivals = rivalsOf(withdrawal, claims).sort((a, b) => hasIndex(b) - hasIndex(a));
  for (const { transfer, amount } of rivals) {
    const units = toUnits(amount, withdrawal.asset.decimals);
    const used = [...free].find(
      (credit) => credit.units === units && credit.index === (transfer?.index ?? credit.index),
    );
    // It was paid short or in parts, so there is no telling which of them it left.
    if (!used) return [];
    free.delete(used);
  }
  return [...free];
}
