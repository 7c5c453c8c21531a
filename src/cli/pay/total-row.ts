import { formatAmount, parseAmount, sum } from '../../core/amount.ts';
import { type Notation, readAmount } from './amount.ts';
import type { Layout } from './columns.ts';
import type { SheetRow } from './sheet.ts';

const LABEL = /^(grand )?(totals?|sum|summe|gesamt|totaal|totale)\b[^\d]*$/i;

/** It has no recipient, and either says that it is a total or holds the amount alone. */
export function isTotalRow({ cells }: SheetRow, layout: Layout): boolean {
  const address = cells[layout.indexOf('address')];
  if (address && !LABEL.test(address)) return false;
  const others = cells.filter((cell, at) => cell && layout[at] !== 'amount');
  return others.length === 0 || others.some((cell) => LABEL.test(cell));
}

/** A total that differs from the rows means that one was lost, added or misread. */
export function problemWithTotal(
  { cells }: SheetRow,
  layout: Layout,
  rows: readonly { amount: string }[],
  notation: Notation,
): string | undefined {
  const text = cells[layout.indexOf('amount')] ?? '';
  if (cells.length > layout.length) return 'its total has a comma, and needs quotes';
  const actual = formatAmount(sum(rows.map(({ amount }) => parseAmount(amount) ?? 0n)));
  // The sum itself settles which decimal mark the total has.
  const marks = notation.stated ? [notation.stated] : (['.', ','] as const);
  const readings = marks.map((stated) => readAmount(text, { ...notation, stated }));
  if (readings.some((read) => 'amount' in read && read.amount === actual)) return undefined;
  return `its total is "${text.slice(0, 60)}", and the rows add up to ${actual}`;
}
