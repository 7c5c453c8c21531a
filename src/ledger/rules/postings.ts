/**
 * `available` and `held` belong to the posting's user, and `wallet` to its lane. A wallet's balance
 * rises with a debit, as an asset's does, and so does `uncollected`, which is what deposit addresses
 * hold. A user's rises with a credit. `cold` and `in_transit` belong to the posting's address: the
 * second is what a hot wallet has been sent by another, and has not booked yet.
 */
export const ACCOUNTS = [
  'available',
  'held',
  'wallet',
  'uncollected',
  'cold',
  'in_transit',
  'external',
  'quarantine',
  'refunding',
  'house:fees',
  'house:network_fees',
  'house:treasury',
  'house:unexplained',
] as const;
export type Account = (typeof ACCOUNTS)[number];

export type PostingKind =
  | 'credit'
  | 'debit'
  | 'hold'
  | 'settle'
  | 'release'
  | 'fee'
  | 'network_fee'
  | 'arrival'
  | 'departure'
  | 'transfer'
  | 'transfer_end'
  | 'write_off'
  | 'deposit'
  | 'receipt'
  | 'collection'
  | 'adjustment'
  | 'quarantine_release'
  | 'refund'
  | 'refund_reversal';

/** One amount, on both sides of the books at once, so the ledger cannot fail to balance. */
export interface Posting {
  kind: PostingKind;
  /** The withdrawal, movement, slot, deposit or refund that caused it. Each has one of a kind at most. */
  subject: string | null;
  debit: Account;
  credit: Account;
  asset: string;
  amount: bigint;
  userId: string | null;
  laneId: number | null;
  /** From `addressOf`. Of `uncollected`, the network alone. */
  address?: string | null;
}

/** What a posting needs to know of a withdrawal. */
interface Hold {
  id: string;
  userId: string;
  network: string;
  asset: { symbol: string };
  amount: bigint;
  fee: bigint;
  fundedBy: Account | null;
}

type Line = [PostingKind, debit: Account, credit: Account, amount: bigint];

function postingsOf(hold: Hold, lines: Line[], laneId: number | null = null): Posting[] {
  return lines
    .filter(([, , , amount]) => amount > 0n)
    .map(([kind, debit, credit, amount]) => ({
      kind,
      subject: hold.id,
      debit,
      credit,
      asset: hold.asset.symbol,
      amount,
      userId: hold.userId,
      laneId: credit === 'wallet' || debit === 'wallet' ? laneId : null,
      address: credit === 'uncollected' || debit === 'uncollected' ? hold.network : undefined,
    }));
}

export function holdPostings(hold: Hold): Posting[] {
  const total = hold.amount + hold.fee;
  const funding: Line[] = hold.fundedBy ? [['credit', hold.fundedBy, 'available', total]] : [];
  return postingsOf(hold, [...funding, ['hold', 'available', 'held', total]]);
}

/** With no lane, it was paid by a transaction that the wallet's books have written off. */
export function settlePostings(hold: Hold, laneId: number | null): Posting[] {
  const payer = laneId === null ? 'house:unexplained' : 'wallet';
  const lines: Line[] = [
    ['settle', 'held', payer, hold.amount],
    ['fee', 'held', 'house:fees', hold.fee],
  ];
  return postingsOf(hold, lines, laneId);
}

/**
 * The house's hold is paid from a deposit address, and the wallet gets it less what the token
 * `withheld` and what stayed `unmoved`. With no lane, the hold only goes back: the books have the
 * money from elsewhere.
 */
export function collectPostings(
  hold: Hold,
  laneId: number | null,
  { withheld, unmoved }: { withheld: bigint; unmoved: bigint },
): Posting[] {
  if (laneId === null) return postingsOf(hold, [['settle', 'held', 'house:treasury', hold.amount]]);
  const lines: Line[] = [
    ['settle', 'held', 'uncollected', hold.amount],
    ['collection', 'wallet', 'house:treasury', hold.amount - withheld - unmoved],
    ['adjustment', 'uncollected', 'house:treasury', unmoved],
    ['network_fee', 'house:network_fees', 'house:treasury', withheld],
  ];
  return postingsOf(hold, lines, laneId);
}

export function releasePostings(hold: Hold, keptFee: bigint): Posting[] {
  const returned = hold.amount + hold.fee - keptFee;
  const unfunding: Line[] = hold.fundedBy ? [['debit', 'available', hold.fundedBy, returned]] : [];
  return postingsOf(hold, [
    ['release', 'held', 'available', returned],
    ['fee', 'held', 'house:fees', keptFee],
    ...unfunding,
  ]);
}

const WALLET_SIDES = {
  network_fee: { debit: 'house:network_fees', credit: 'wallet' },
  arrival: { debit: 'wallet', credit: 'house:treasury' },
  write_off: { debit: 'house:unexplained', credit: 'wallet' },
} as const;

/** Money that entered or left a wallet on the house's account. */
export function walletPosting(
  kind: keyof typeof WALLET_SIDES,
  fields: Pick<Posting, 'subject' | 'asset' | 'amount' | 'laneId'>,
): Posting {
  return { kind, ...WALLET_SIDES[kind], userId: null, ...fields };
}
