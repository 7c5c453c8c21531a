import { writeFile } from 'node:fs/promises';
import { csvLine } from '../../reports/views/csv.ts';
import type { Payout } from './payouts.ts';
import type { Result } from './send.ts';

export function resultsPathOf(file: string): string {
  return `${file.replace(/\.(csv|tsv|txt)$/i, '')}.results.csv`;
}

/** The payments are made by now, so a file that cannot be written is only reported. */
export async function writeResults(
  path: string,
  payouts: readonly Payout[],
  results: readonly Result[],
): Promise<void> {
  const resultOf = new Map(results.map((result) => [result.row, result]));
  const rows = payouts.map(({ row, request }) => {
    const { requestId, userId, chain, asset, amount, destination } = request;
    const { outcome, status, txHash, withdrawalId, reason } = resultOf.get(row) ?? {};
    const asked = { row, requestId, userId, chain, asset, amount, ...destination };
    return { ...asked, outcome, status, txHash, withdrawalId, reason: reason?.message };
  });
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map(csvLine);
  await writeFile(path, lines.join('')).then(
    () => console.error(`Results are in ${path}.`),
    ({ code }: NodeJS.ErrnoException) =>
      console.error(`${path} cannot be written (${code}). Run again with --results FILE.`),
  );
}
