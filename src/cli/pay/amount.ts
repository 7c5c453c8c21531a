import { formatAmount, parseAmount } from '../../core/amount.ts';

export type DecimalMark = '.' | ',';

/** `mark` is the decimal mark that the text proves its file to use, if it proves one. */
type ReadAmount = { amount: string; mark: DecimalMark | null } | { problem: string };

export interface Notation {
  /** What the user said the decimal mark is. */
  stated: DecimalMark | undefined;
  /** Spreadsheets separate cells with commas where the decimal mark is a point. */
  commaSeparated: boolean;
}

/** Whole digits, or threes of them with one separator throughout, and then a fraction. */
const WRITTEN_WITH: Record<DecimalMark, RegExp> = {
  '.': /^(?<whole>\d+|[1-9]\d{0,2}(?<by>[,'’\p{Zs}])\d{3}(?:\k<by>\d{3})*)(?:\.(?<fraction>\d+))?$/u,
  ',': /^(?<whole>\d+|[1-9]\d{0,2}(?<by>[.'’\p{Zs}])\d{3}(?:\k<by>\d{3})*)(?:,(?<fraction>\d+))?$/u,
};

export const SCIENTIFIC = /^\d(?:[.,]\d+)?E[+-]\d+$/i;

/** Reads an amount as a spreadsheet shows it, and never guesses between two readings. */
export function readAmount(text: string, { stated, commaSeparated }: Notation): ReadAmount {
  const withPoint = stated === ',' ? undefined : readWith('.', text);
  const withComma = stated === '.' ? undefined : readWith(',', text);
  const amount = withPoint ?? withComma;
  if (amount === undefined) return { problem: whyUnreadable(text, stated) };
  if (amount === '0') return { problem: 'is zero' };
  if (withPoint === withComma) return { amount, mark: null };
  if (withPoint === undefined) return { amount, mark: ',' };
  if (withComma === undefined || (commaSeparated && text.includes('.')))
    return { amount, mark: '.' };
  const fix = 'Say which with --decimal point or --decimal comma';
  return { problem: `could mean ${withPoint} or ${withComma}. ${fix}` };
}

function readWith(mark: DecimalMark, text: string): string | undefined {
  const { whole, fraction = '0' } = WRITTEN_WITH[mark].exec(text)?.groups ?? {};
  const amount = whole && parseAmount(`${whole.replace(/\D/g, '')}.${fraction}`);
  return typeof amount === 'bigint' ? formatAmount(amount) : undefined;
}

function whyUnreadable(text: string, stated: DecimalMark | undefined): string {
  if (/^[\d.,]+E[+-]?\d+$/i.test(text)) {
    return 'is in scientific notation, which loses digits. Format the column as text';
  }
  if (/^[-−(]/.test(text)) return 'is negative';
  if (/[\p{Sc}\p{L}%]/u.test(text)) return 'must be a number alone, with no unit or currency sign';
  if (/^\d+[.,]\d{19,}$/.test(text)) return 'has more decimals than any asset';
  return stated ? `is not a number with "${stated}" as its decimal mark` : 'is not a number';
}
