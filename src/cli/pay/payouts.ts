import { hash } from 'node:crypto';
import type { Schemas } from '../../client/client.ts';
import { CommandError, usageError } from '../exit.ts';
import { type DecimalMark, type Notation, readAmount, SCIENTIFIC } from './amount.ts';
import { assetIn, type Column, type Layout, readLayout } from './columns.ts';
import { readSheet } from './sheet.ts';
import { isTotalRow, problemWithTotal } from './total-row.ts';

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
  /** The gateway's chains and assets, which a file may write in another letter case. */
  names?: { chains: string[]; assets: string[] };
}

type Cells = Partial<Record<Column, string>>;

class RowError extends Error {}

/** Every row as a request, or an error that lists the rows at fault. */
export function readPayouts(text: string, options: FileOptions): Payout[] {
  const { delimiter, rows } = readSheet(text);
  const [header, ...below] = rows;
  if (!header) throw usageError('The file is empty.');
  const layout = readLayout(header.cells, options.ignore ?? []);
  checkLayout(layout, options);
  const total = below.slice(-1).find((row) => isTotalRow(row, layout));
  const body = total ? below.slice(0, -1) : below;
  if (body.length === 0) throw usageError('The file has headings and no rows.');
  if (body.length > MAX_ROWS)
    throw usageError(`The file has more than ${MAX_ROWS} rows. Split it.`);

  const stated = options.decimal && ({ point: '.', comma: ',' } as const)[options.decimal];
  const notation = { stated, commaSeparated: delimiter === ',' };
  const reader = new RowReader(layout, notation, options, assetIn(header.cells, layout));
  const payouts: Payout[] = [];
  const problems: RowProblem[] = [];
  for (const { number: row, cells } of body) {
    try {
      if (isTotalRow({ number: row, cells }, layout)) {
        throw new RowError('it is a total or has no address, and only the last row may be a total');
      }
      payouts.push({ row, request: reader.read(row, cells) });
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      problems.push({ row, problem: error.message });
    }
  }
  throwIfProblems(problems);
  const problem =
    total &&
    problemWithTotal(
      total,
      layout,
      payouts.map(({ request }) => request),
      notation,
    );
  if (problem) throwIfProblems([{ row: total.number, problem }]);
  return payouts;
}

/** A file is sent whole or not at all, so that it can be fixed and run again. */
export function throwIfProblems(problems: readonly RowProblem[]): void {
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
    /** What the amount's heading says the amounts are in. */
    private readonly unit: string | undefined,
  ) {}

  read(row: number, texts: readonly string[]): Payout['request'] {
    const cells = this.#cells(texts);
    const { user, chain, asset = this.unit, batch, names } = this.options;
    const order = {
      userId: cells.userId ?? user ?? missingCell('userId', '--user'),
      chain: spelt(cells.chain ?? chain ?? missingCell('chain', '--chain'), names?.chains),
      asset: spelt(cells.asset ?? asset ?? missingCell('asset', '--asset'), names?.assets),
      amount: this.#amount(row, cells.amount ?? missingCell('amount')),
      destination: { address: cells.address ?? missingCell('address'), memo: cells.memo },
    };
    if (this.unit && this.unit.toLowerCase() !== order.asset.toLowerCase()) {
      throw new RowError(`it pays ${order.asset}, and the heading gives amounts in ${this.unit}`);
    }
    const requestId =
      batch === undefined
        ? (cells.requestId ?? missingCell('requestId'))
        : this.#deriveId(batch, order);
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
      if (text && column !== 'ignored' && column !== 'blank')
        cells[column] = undamagedText(column, text);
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

/** The gateway's spelling, where only one of its names differs from the text in case alone. */
function spelt(text: string, names: readonly string[] = []): string {
  const [only, another] = new Set(
    names.filter((name) => name.toLowerCase() === text.toLowerCase()),
  );
  return only && !another ? only : text;
}

function missingCell(column: Column, flag?: string): never {
  throw new RowError(`it has no ${column}${flag ? `, and there is no ${flag}` : ''}`);
}

/** A cell's text, unless saving it has damaged it. */
function undamagedText(column: Column, text: string): string {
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
