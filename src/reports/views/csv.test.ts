import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvLine } from './csv.ts';

const awkward = fc.string({ unit: fc.constantFrom(...'=+-@＝,;"\t\r\n a1\u00a0\ufeff') });
const rows = fc.array(awkward, { minLength: 1, maxLength: 4 });
const runs = { seed: 6, numRuns: 2000 };

function parse(line: string) {
  const cells = [...line.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(?:,|\r\n$)/gy)];
  return cells.map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare ?? '');
}

test('a reader gets each cell back, with nothing added but apostrophes', () => {
  const property = fc.property(rows, (cells) => {
    expect(parse(csvLine(cells)).map((cell) => cell.replaceAll("'", ''))).toEqual(cells);
  });
  fc.assert(property, runs);
});

test('no formula begins a cell, even for a reader that splits on other signs and ignores quotes', () => {
  const property = fc.property(rows, (cells) => {
    for (const piece of csvLine(cells).split(/[,;\t\r\n]/)) {
      expect(piece.replaceAll('"', '').trim()).not.toMatch(/^[=+\-@＝]/);
    }
  });
  fc.assert(property, runs);
});

test('ordinary values are left alone', () => {
  const line = csvLine(['2025-01-31T00:00:00.000Z', '12.5', 'a@b.example', null, 7, { a: 'b' }]);
  expect(line).toBe('2025-01-31T00:00:00.000Z,12.5,a@b.example,,7,"{""a"":""b""}"\r\n');
});
