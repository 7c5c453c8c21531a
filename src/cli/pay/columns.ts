import { usageError } from '../exit.ts';

/** Each column, and the other headings that it goes by. Case, spaces, `_`, `/` and `-` do not count. */
const COLUMNS = {
  requestId: [],
  userId: ['user'],
  chain: ['network', 'blockchain'],
  asset: ['currency', 'token', 'coin', 'symbol'],
  amount: ['payout', 'payoutAmount', 'quantity'],
  address: [
    ...['destination', 'to', 'wallet', 'recipient'],
    ...['destinationAddress', 'toAddress', 'walletAddress', 'recipientAddress', 'payoutAddress'],
  ],
  memo: ['tag', 'destinationTag', 'memoTag'],
};

/** As in `Amount (USDC)`, `Amount [USDC]` and `Amount in USDC`. */
const AMOUNT_IN = /^(.+?)\s*(?:\((.+)\)|\[(.+)\]|\sin\s+(\S+))$/i;

export type Column = keyof typeof COLUMNS;

const NAMES = Object.keys(COLUMNS) as Column[];

/** What each position holds: a column, something to ignore, or nothing, since it has no heading. */
export type Layout = (Column | 'ignored' | 'blank')[];

/** Undefined if the heading names no column. */
export function columnOf(heading: string): Column | undefined {
  const [, name] = AMOUNT_IN.exec(heading) ?? [];
  const named = (text: string): Column | undefined =>
    NAMES.find((column) => [column, ...COLUMNS[column]].some((one) => isSame(one, text)));
  return named(heading) ?? (name && named(name) === 'amount' ? 'amount' : undefined);
}

/** The asset that the amount's heading names, if it does. */
export function assetIn(headings: readonly string[], layout: Layout): string | undefined {
  const [, , ...forms] = AMOUNT_IN.exec(headings[layout.indexOf('amount')] ?? '') ?? [];
  return forms.find(Boolean)?.trim();
}

/** An unknown heading is refused, because it may be a misspelt memo. */
export function readLayout(headings: readonly string[], ignored: readonly string[]): Layout {
  const layout = headings.map((heading) => {
    if (heading === '') return 'blank';
    if (ignored.some((name) => isSame(name, heading))) return 'ignored';
    const column = columnOf(heading);
    if (column) return column;
    throw usageError(
      `The file has the unknown heading "${heading.slice(0, 60)}". Use ${NAMES.join(', ')}, or leave a column out with --ignore.`,
    );
  });
  const twice = NAMES.find((name) => layout.indexOf(name) !== layout.lastIndexOf(name));
  if (twice) throw usageError(`Two columns both give the ${twice}.`);
  return layout;
}

function isSame(a: string, b: string): boolean {
  const plain = (heading: string): string => heading.toLowerCase().replace(/[\s_/-]/g, '');
  return plain(a) === plain(b);
}
