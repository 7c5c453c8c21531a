import { fromUnits, sum } from './amount.ts';
import type { Chain, Receipt } from './chain.ts';
import type { Deposit } from './deposit.ts';
import type { Reason } from './errors.ts';
import { deriveId } from './ids.ts';
import type { Asset, Transfer } from './payment.ts';

/** A transfer as one source saw it. Several sightings may be of the same deposit. */
export interface Sighting extends Transfer {
  txHash: string;
  /** With none, it stands for all that the transaction sent to that address and memo. */
  index: number | null;
  /** The transaction's one name, where the chain has several for it. */
  canonicalHash?: string;
  /** It has met the chain's finality, or Sluice has no way to ask. */
  confirmed: boolean;
}

export type Claim = Omit<Sighting, 'confirmed' | 'canonicalHash'>;

/** `unseen` may change, and `refuted` will not. */
export type Checked = { sightings: Sighting[] } | { unseen: Reason } | { refuted: Reason };

const HEX_HASH = /^(0x)?[0-9a-f]{64}$/i;

const UNSEEN: Reason = {
  code: 'transaction_not_found',
  message: "The chain's endpoints do not show that transfer in a block yet",
};

const NO_SUCH_TRANSFER: Reason = {
  code: 'transfer_not_found',
  message: 'The transaction made no such transfer to that address',
};

/** Hex is the same in either case. Other encodings are not. */
export function spellHash(txHash: string): string {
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

/** The deposits of its group that a sighting repeats. When in doubt it is no new money. */
export function repeatedBy({ index, memo }: Sighting, group: readonly Deposit[]): Deposit[] {
  return group.filter(
    (one) => one.memo === memo && (index === null || one.index === null || one.index === index),
  );
}

/**
 * A deposit of its group that a sighting may be under another index or memo, where no chain can be
 * asked. Sources number transfers in their own ways, so only one source's indexes tell two apart.
 */
export function lookalikeOf(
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
export function exceeds({ units }: Sighting, asset: Asset, deposits: readonly Deposit[]): boolean {
  return fromUnits(units, asset.decimals) > sum(deposits.map(({ amount }) => amount));
}

type Mined = Extract<Receipt, { height: number }>;

function sightingsIn(receipt: Mined, txHash: string): Sighting[] {
  const { state, succeeded, transfers, canonicalHash } = receipt;
  const common = { txHash, canonicalHash, confirmed: state !== 'included' };
  return succeeded
    ? transfers.filter(({ units }) => units > 0n).map((one) => ({ ...one, ...common }))
    : [];
}

function absent({ state }: Mined): Checked {
  return state === 'final' ? { refuted: NO_SUCH_TRANSFER } : { unseen: UNSEEN };
}

/**
 * An indexer numbers transfers in its own way, so its report is matched by content. What it leaves
 * out of `from` and `memo` is taken from the chain.
 */
export function checkReport(report: Claim, receipt: Receipt): Checked {
  if (!('height' in receipt)) return { unseen: UNSEEN };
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
  return all.length > 0 ? { refuted: NO_SUCH_TRANSFER } : absent(receipt);
}

/**
 * The chain's account replaces a provider's. Coin that a contract sent shows in no receipt, so
 * there the provider's word stands once the transaction has succeeded for good.
 */
export function checkIncoming(incoming: Claim, receipt: Receipt): Checked {
  if (!('height' in receipt)) return { unseen: UNSEEN };
  const sightings = sightingsIn(receipt, incoming.txHash);
  if (sightings.length > 0) return { sightings };
  const { state, succeeded, canonicalHash } = receipt;
  if (state === 'included' || !succeeded || incoming.contract !== null) return absent(receipt);
  return { sightings: [{ ...incoming, index: null, canonicalHash, confirmed: true }] };
}

/** A reorg may have run the transaction again with another result, so the amount is read afresh. */
export function checkDeposit({ txHash, index, memo }: Deposit, receipt: Receipt): Checked {
  if (!('height' in receipt) || receipt.state === 'included') return { unseen: UNSEEN };
  const sightings = sightingsIn(receipt, txHash).filter(
    (one) => one.index === index && one.memo === memo,
  );
  return sightings.length > 0 ? { sightings } : absent(receipt);
}
