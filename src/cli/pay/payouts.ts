import { hash } from 'node:crypto';
import type { Schemas } from '../../client/client.ts';
import { CommandError, usageError } from '../exit.ts';
import { type DecimalMark, type Notation, readAmount, SCIENTIFIC } from './amount.ts';
import { type Column, type Layout, readLayout } from './columns.ts';
import { readSheet } from './sheet.ts';

const MAX_ROWS = 20_000;
const PROBLEMS_SHOWN = 50;
/** A spreadsheet keeps 15 digits of a number, and fills the rest with zeros. */
const ROUNDED = /^[1-9]\d{14}0+$/;

export interface Payout {
  row: number;
  request: Schemas['WithdrawalRequest'];
}

export interface RowProblem {
  row: number;
  problem: string;
}

export interface FileOptions {
  /** For rows that do not give their own. */
  user?: string;
  chain?: string;
  asset?: string;
  /** Stands in for a `requestId` column. */
  batch?: string;
  decimal?: 'point' | 'comma';
  ignore?: string[];
}

type Cells = Partial<Record<Column, string>>;

class RowError extends Error {}

/** Every row as a request, or an error that lists the rows at fault. */
export function readPayouts(text: string, options: FileOptions): Payout[] {
  const { delimiter, rows } = readSheet(text);
  const [header, ...body] = rows;
  if (!header) throw usageError('The file is empty.');
  const layout = readLayout(header.cells, options.ignore ?? []);
  checkLayout(layout, options);
  if (body.length === 0) throw usageError('The file has headings and no rows.');
  if (body.length > MAX_ROWS)
    throw usageError(`The file has more than ${MAX_ROWS} rows. Split it.`);

  const stated = options.decimal && ({ point: '.', comma: ',' } as const)[options.decimal];
  const reader = new RowReader(layout, { stated, commaSeparated: delimiter === ',' }, options);
  const payouts: Payout[] = [];
  const problems: RowProblem[] = [];
  for (const { number: row, cells } of body) {
    try {
      payouts.push({ row, request: reader.read(row, cells) });
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      problems.push({ row, problem: error.message });
    }
  }
  refuseOn(problems);
  return payouts;
}

/** A file is sent whole or not at all, so that it can be mended and run again. */
export function refuseOn(problems: readonly RowProblem[]): void {
  if (problems.length === 0) return;
  const lines = problems
    .toSorted((a, b) => a.row - b.row)
    .slice(0, PROBLEMS_SHOWN)
    .map(({ row, problem }) => `Row ${row}: ${problem}.`);
  const rest = problems.length - lines.length;
  if (rest > 0) lines.push(`And ${rest} more.`);
  throw new CommandError('usage', 'invalid_rows', [...lines, 'Nothing was sent.'].join('\n'));
}

function checkLayout(layout: Layout, { batch }: FileOptions): void {
  const missing = (['amount', 'address'] as const).find((column) => !layout.includes(column));
  if (missing) throw usageError(`The file has no ${missing} column.`);
  if (layout.includes('requestId') === (batch === undefined)) return;
  throw usageError(
    batch === undefined
      ? 'Add a requestId column, or name this payout with --batch, such as --batch 2026-03. That is what stops a second run from paying twice.'
      : 'The file has a requestId column, so leave out --batch.',
  );
}

/** Reads rows in order, and remembers what each must agree with. */
class RowReader {
  readonly #rowOfId = new Map<string, number>();
  readonly #rowOfMark = new Map<DecimalMark, number>();
  readonly #timesSeen = new Map<string, number>();

  constructor(
    private readonly layout: Layout,
    private readonly notation: Notation,
    private readonly options: FileOptions,
  ) {}

  read(row: number, texts: readonly string[]): Payout['request'] {
    const cells = this.#cells(texts);
    const { user, chain, asset, batch } = this.options;
    const order = {
      userId: cells.userId ?? user ?? lacks('userId', '--user'),
      chain: cells.chain ?? chain ?? lacks('chain', '--chain'),
      asset: cells.asset ?? asset ?? lacks('asset', '--asset'),
      amount: this.#amount(row, cells.amount ?? lacks('amount')),
      destination: { address: cells.address ?? lacks('address'), memo: cells.memo },
    };
    const requestId =
      batch === undefined ? (cells.requestId ?? lacks('requestId')) : this.#deriveId(batch, order);
    if (requestId.length > 128) throw new RowError('its requestId is over 128 characters');
    const earlier = this.#rowOfId.get(requestId);
    if (earlier) throw new RowError(`it has the same requestId as row ${earlier}`);
    this.#rowOfId.set(requestId, row);
    return { requestId, ...order };
  }

  #cells(texts: readonly string[]): Cells {
    const { layout } = this;
    if (texts.length > layout.length || texts.some((text, at) => text && layout[at] === 'blank')) {
      throw new RowError('it has a cell with no heading. An amount with a comma needs quotes');
    }
    const cells: Cells = {};
    for (const [at, column] of layout.entries()) {
      const text = texts[at];
      if (text && column !== 'ignored' && column !== 'blank') cells[column] = intact(column, text);
    }
    return cells;
  }

  #amount(row: number, text: string): string {
    const read = readAmount(text, this.notation);
    const subject = `the amount "${text.slice(0, 60)}"`;
    if ('problem' in read) throw new RowError(`${subject} ${read.problem}`);
    if (read.mark === null) return read.amount;
    const other = this.#rowOfMark.get(read.mark === '.' ? ',' : '.');
    if (other) throw new RowError(`${subject} has another decimal mark than row ${other}'s`);
    if (!this.#rowOfMark.has(read.mark)) this.#rowOfMark.set(read.mark, row);
    return read.amount;
  }

  /**
   * From the recipient, and not the row's place or amount: a sorted file pays nobody again, and a
   * changed amount is a conflict, not a second payment.
   */
  #deriveId(batch: string, order: Omit<Payout['request'], 'requestId'>): string {
    const { userId, chain, asset, destination } = order;
    const { address, memo = '' } = destination;
    const recipient = JSON.stringify([userId, chain, asset, address.toLowerCase(), memo]);
    const times = (this.#timesSeen.get(recipient) ?? 0) + 1;
    this.#timesSeen.set(recipient, times);
    return `${batch}:${hash('sha256', recipient).slice(0, 24)}:${times}`;
  }
}

function lacks(column: Column, flag?: string): never {
  throw new RowError(`it has no ${column}${flag ? `, and there is no ${flag}` : ''}`);
}

/** A cell's text, unless saving it has damaged it. */
function intact(column: Column, text: string): string {
  if (text.includes('\uFFFD'))
    throw new RowError(`its ${column} is not UTF-8. Save as "CSV UTF-8"`);
  // The usual way to make a spreadsheet leave a number alone.
  const [, literal] = /^="(.+)"$/s.exec(text) ?? [];
  if (literal) return literal;
  if (column !== 'amount' && (SCIENTIFIC.test(text) || ROUNDED.test(text))) {
    throw new RowError(
      `its ${column} "${text}" looks like a number that a spreadsheet rounded. If it is right, write it as ="${text}"`,
    );
  }
  return text;
}
