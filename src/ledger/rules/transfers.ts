import type { Posting } from './postings.ts';

type Fields = Pick<Posting, 'subject' | 'asset' | 'amount'> & { address: string };

const MEMO = '?memo=';

/** An address as the books name it. Unlike a name from the config, it never changes. */
export function addressOf(network: string, canonical: string, memo: string | null = null): string {
  return `${network}:${canonical}${memo === null ? '' : MEMO + memo}`;
}

/** Undefined for another network's, and for one with a memo, whose balance is not the house's alone. */
export function ownAccountOn(network: string, address: string): string | undefined {
  const prefix = addressOf(network, '');
  return address.startsWith(prefix) && !address.includes(MEMO)
    ? address.slice(prefix.length)
    : undefined;
}

const SIDES = {
  to_cold: { kind: 'transfer', debit: 'cold', credit: 'house:treasury' },
  to_hot: { kind: 'transfer', debit: 'in_transit', credit: 'house:treasury' },
  reached_hot: { kind: 'transfer_end', debit: 'house:treasury', credit: 'in_transit' },
  entered_cold: { kind: 'arrival', debit: 'cold', credit: 'house:treasury' },
  left_cold: { kind: 'departure', debit: 'house:treasury', credit: 'cold' },
} as const;

export type AddressMove = keyof typeof SIDES;

/** Keeps the house's money on the books while it is in no hot wallet. */
export function addressPosting(move: AddressMove, fields: Fields): Posting {
  return { ...SIDES[move], userId: null, laneId: null, ...fields };
}
