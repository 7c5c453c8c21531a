import { usageError } from '../exit.ts';

/** Each column, and the other headings that it goes by. Case, spaces, `_` and `-` do not count. */
const COLUMNS = {
  requestId: [],
  userId: ['user'],
  chain: ['network'],
  asset: ['currency', 'token'],
  amount: [],
  address: ['destination', 'to'],
  memo: ['tag', 'destinationTag'],
};

export type Column = keyof typeof COLUMNS;

const NAMES = Object.keys(COLUMNS) as Column[];

/** What each position holds: a column, something to ignore, or nothing, since it has no heading. */
export type Layout = (Column | 'ignored' | 'blank')[];

/** An unknown heading is refused, because it may be a misspelt memo. */
export function readLayout(headings: readonly string[], ignored: readonly string[]): Layout {
  const layout = headings.map((heading) => {
    const isIt = (name: string): boolean => plain(name) === plain(heading);
    if (heading === '') return 'blank';
    if (ignored.some(isIt)) return 'ignored';
    const column = NAMES.find((name) => [name, ...COLUMNS[name]].some(isIt));
    if (column) return column;
    throw usageError(
      `The first row has the unknown heading "${heading.slice(0, 60)}". Use ${NAMES.join(', ')}, or leave a column out with --ignore.`,
    );
  });
  const twice = NAMES.find((name) => layout.indexOf(name) !== layout.lastIndexOf(name));
  if (twice) throw usageError(`Two columns both give the ${twice}.`);
  return layout;
}

function plain(heading: string): string {
  return heading.toLowerCase().replace(/[\s_-]/g, '');
}
