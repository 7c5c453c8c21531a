import { expect, test } from 'vitest';
import { pageOfAny } from './page.ts';

test.for([1, 2, 7, 100])(
  'pages of %i give each row that meets any condition once',
  async (limit) => {
    const rows = Array.from({ length: 60 }, (_, n) => 60 - n);
    const position = (row: number) => [Math.floor(row / 4), row];
    const seen: number[] = [];
    for (let after: number[] | null = [99, 99]; after; ) {
      const below: number = after[1] ?? 0;
      const read = async (divisor: number) =>
        rows.filter((row) => row < below && row % divisor === 0).slice(0, limit + 1);
      const page = await pageOfAny([2, 3, 59], read, { limit }, position);
      seen.push(...page.items);
      after = page.next;
    }
    expect(seen).toEqual(rows.filter((row) => row % 2 === 0 || row % 3 === 0 || row === 59));
  },
);
