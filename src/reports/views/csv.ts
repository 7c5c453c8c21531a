/**
 * Where a spreadsheet could see a formula begin: at the start of a cell, and after whatever another
 * locale or a careless import takes for the end of one. The wide signs count in East Asian editions.
 */
const FORMULA = /(?<=^|[,;\t\r\n])(?=[ "\p{Zs}\p{Cf}]*[=+\-@＝＋－＠])|^(?=[\t\r\n])/gu;

const NEEDS_QUOTES = /[",;\t\r\n]|^ | $/;

/** One line as in RFC 4180. An apostrophe goes before anything that could run as a formula. */
export function csvLine(values: readonly unknown[]): string {
  return `${values.map(cell).join(',')}\r\n`;
}

function cell(value: unknown): string {
  if (value === null || value === undefined) return '';
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  const inert = text.replace(FORMULA, "'");
  return NEEDS_QUOTES.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
