import { fromUnits, sum } from '../../core/amount.ts';
import type { Chain, Receipt } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import { deriveId } from '../../core/ids.ts';
import type { Asset, Transfer } from '../../core/payment.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { MovementRules } from '../../policy/rules/policy.ts';
import type { Deposit } from './deposit.ts';

/** A transfer as one source saw it. Several sightings may be of the same deposit. */
export interface Sighting extends Transfer {
  txHash: string;
  /** With none, it stands for all that the transaction sent to that address and memo. */
  index: number | null;
  /** The transaction's one name, where the chain has several for it. */
  canonicalHash?: string;
  /** It has met the chain's finality, or Sluice has no way to ask. */
  confirmed: boolean;
  height?: number;
  /** The chain can neither show nor refute it. */
  unverified?: boolean;
}

/** Who saw a transfer, and what they know of it. */
export interface Reporter {
  /** As in `Deposit.seenBy`. */
  name: string;
  chain: Chain;
  asset: Asset;
  /** Whose it is, by the reporter's own records. */
  userId?: string;
  signoff?: Signoff;
  /** How much is taken on its word alone. */
  thresholds?: MovementRules;
}

export type ReportedTransfer = Omit<
  Sighting,
  'confirmed' | 'canonicalHash' | 'height' | 'unverified'
>;

/** `unseen` may change, and `refuted` will not. */
export type ChainCheck = { sightings: Sighting[] } | { unseen: Reason } | { refuted: Reason };

const HEX_HASH = /^(0x)?[0-9a-f]{64}$/i;

export const TRANSACTION_NOT_FOUND: Reason = {
  code: 'transaction_not_found',
  message: "The chain's endpoints do not show that transfer in a block yet",
};

export const TRANSFER_NOT_FOUND: Reason = {
  code: 'transfer_not_found',
  message: 'The transaction made no such transfer to that address',
};

const UNVERIFIED: Reason = {
  code: 'transfer_unverified',
  message: 'It was reported as sent by a contract, and no endpoint can show that it arrived',
};

/** Hex is the same in either case. Other encodings are not. */
export function normaliseHash(txHash: string): string {
  return HEX_HASH.test(txHash) ? txHash.toLowerCase() : txHash;
}

export function assetOf({ settings }: Chain, contract: string | null): Asset | undefined {
  const asset = [...settings.assets.values()].find((one) => one.contract === contract);
  return asset && { symbol: asset.symbol, decimals: asset.decimals, contract };
}

export function groupIdOf(namespace: string, network: string, sighting: Sighting): string {
  const { canonicalHash, txHash, to, contract } = sighting;
  const name = canonicalHash ?? txHash;
  const bare = HEX_HASH.test(name) ? name.slice(-64).toLowerCase() : name;
  return deriveId(namespace, 'deposit', network, bare, to, contract ?? '');
}

export function newDeposit(
  { name, chain, asset }: Reporter,
  { txHash, index, height, from, to, memo, units, confirmed, unverified }: Sighting,
  { groupId, userId }: Pick<Deposit, 'groupId' | 'userId'>,
  now: number,
): Deposit {
  return {
    id: deriveId(groupId, String(index), memo ?? ''),
    groupId,
    chain: chain.settings.id,
    network: chain.network,
    txHash: normaliseHash(txHash),
    index,
    height: height ?? null,
    sinceHeight: null,
    from,
    to,
    memo,
    asset,
    amount: fromUnits(units, asset.decimals),
    userId,
    seenBy: [name],
    status: confirmed ? 'SCREENING' : 'CONFIRMING',
    reason: unverified ? UNVERIFIED : null,
    screening: null,
    reportedBy: null,
    aboveThreshold: false,
    approvals: [],
    releasedBy: null,
    version: 1,
    createdAt: now,
    updatedAt: now,
  };
}

/** The deposits of its group that a sighting repeats. When in doubt it counts as a repeat. */
export function repeatedBy(sighting: Sighting, group: readonly Deposit[]): Deposit[] {
  const { index, memo, units, unverified } = sighting;
  if (unverified) return group.filter((one) => one.amount === fromUnits(units, one.asset.decimals));
  return group.filter(
    (one) => one.memo === memo && (index === null || one.index === null || one.index === index),
  );
}

/**
 * A deposit of its group that a sighting may be under another index or memo, where no chain can be
 * asked. Sources number transfers in their own ways, so only one source's indexes tell two apart.
 */
export function possibleDuplicateOf(
  { index, units }: Sighting,
  source: string,
  group: readonly Deposit[],
): Deposit | undefined {
  return group.find((one) => {
    const sameSource = one.seenBy[0] === source;
    const sameAmount = one.amount === fromUnits(units, one.asset.decimals);
    // With no index it is a total, which may include the other.
    if (index === null || one.index === null) return sameAmount || !sameSource;
    return index === one.index || (sameAmount && !sameSource);
  });
}

/** Whether a repeated sighting says that more arrived than its deposits come to. */
export function exceedsBooked(
  { units }: Sighting,
  asset: Asset,
  deposits: readonly Deposit[],
): boolean {
  return fromUnits(units, asset.decimals) > sum(deposits.map(({ amount }) => amount));
}

/** Whether a provider has seen less than a report claimed. Dust must not bear out a large one. */
export function fallsShortOfReport(
  { units }: Sighting,
  { name, asset }: Reporter,
  deposits: readonly Deposit[],
): boolean {
  if (name === 'api' || deposits.some(({ seenBy }) => seenBy.join() !== 'api')) return false;
  return fromUnits(units, asset.decimals) < sum(deposits.map(({ amount }) => amount));
}

type MinedReceipt = Extract<Receipt, { height: number }>;

export function sightingsIn(receipt: MinedReceipt, txHash: string): Sighting[] {
  const { state, succeeded, transfers, canonicalHash, height } = receipt;
  const common = { txHash, canonicalHash, height, confirmed: state !== 'included' };
  return succeeded
    ? transfers.filter(({ units }) => units > 0n).map((one) => ({ ...one, ...common }))
    : [];
}

function whenMissing({ state }: MinedReceipt): ChainCheck {
  return state === 'final' ? { refuted: TRANSFER_NOT_FOUND } : { unseen: TRANSACTION_NOT_FOUND };
}

/**
 * An indexer numbers transfers in its own way, so its report is matched by content. What it leaves
 * out of `from` and `memo` is taken from the chain.
 */
export function checkReport(
  report: ReportedTransfer,
  receipt: Receipt,
): ChainCheck | { unverified: Sighting & { height: number } } {
  if (!('height' in receipt)) return { unseen: TRANSACTION_NOT_FOUND };
  const all = sightingsIn(receipt, report.txHash);
  const sightings = all.filter(
    ({ units, from, memo }) =>
      units === report.units &&
      (report.from === null || from === null || from === report.from) &&
      (report.memo === null || memo === report.memo),
  );
  if (new Set(sightings.map(({ memo }) => memo)).size > 1) {
    const message = 'Transfers with several memos match it: give the memo';
    return { refuted: { code: 'ambiguous_transfer', message } };
  }
  if (sightings.length > 0) return { sightings };
  if (receipt.partial) {
    const { state, height } = receipt;
    if (state === 'included') return { unseen: TRANSACTION_NOT_FOUND };
    return { unverified: { ...report, index: null, height, confirmed: true, unverified: true } };
  }
  return all.length > 0 ? { refuted: TRANSFER_NOT_FOUND } : whenMissing(receipt);
}

/**
 * The chain's figures replace a provider's. Coin that a contract sent may not show in them, so
 * there the provider's word stands once the transaction has succeeded for good.
 */
export function checkIncoming(incoming: ReportedTransfer, receipt: Receipt): ChainCheck {
  if (!('height' in receipt)) return { unseen: TRANSACTION_NOT_FOUND };
  const sightings = sightingsIn(receipt, incoming.txHash);
  if (sightings.length > 0) return { sightings };
  const { state, succeeded, canonicalHash, height } = receipt;
  if (state === 'included' || !succeeded || incoming.contract !== null) return whenMissing(receipt);
  return { sightings: [{ ...incoming, index: null, canonicalHash, height, confirmed: true }] };
}

export function showsTransfer(receipt: Receipt): boolean {
  return 'height' in receipt && sightingsIn(receipt, '').length > 0;
}

/** A reorg may have run the transaction again with another result, so the amount is read afresh. */
export function checkDeposit({ txHash, index, memo }: Deposit, receipt: Receipt): ChainCheck {
  if (!('height' in receipt) || receipt.state === 'included')
    return { unseen: TRANSACTION_NOT_FOUND };
  const sightings = sightingsIn(receipt, txHash).filter(
    (one) => one.index === index && one.memo === memo,
  );
  return sightings.length > 0 ? { sightings } : whenMissing(receipt);
}
