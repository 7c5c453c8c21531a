import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatUnits } from '../../core/amount.ts';
import { readAmount } from './amount.ts';
import { readPayouts } from './payouts.ts';

const DEFAULTS = { user: 'u', chain: 'c', asset: 'A', batch: 'b' };
const read = (text: string, options = {}) => readPayouts(text, { ...DEFAULTS, ...options });
const amountIn = (delimiter: string, text: string, options = {}) =>
  read(`to${delimiter}amount\nx${delimiter}"${text}"`, options)[0].request.amount;

describe('an amount', () => {
  test.each([
    [',', '1,234.50', '1234.5'],
    [',', '1.234', '1.234'],
    [',', '1,234,567', '1234567'],
    [';', '1.234,50', '1234.5'],
    [';', '0,125', '0.125'],
    [';', '1\u202f234,5', '1234.5'],
    [';', "1'234.5", '1234.5'],
    ['\t', ' 0.000000000000000001 ', '0.000000000000000001'],
  ])('between %j, %j is %s', (delimiter, text, amount) => {
    expect(amountIn(delimiter, text)).toBe(amount);
  });

  test.each([
    [',', '1,234', 'could mean 1234 or 1.234'],
    [';', '1,234', 'could mean 1234 or 1.234'],
    [';', '12.500', 'could mean 12.5 or 12500'],
    [',', '1.23457E+11', 'is in scientific notation'],
    [',', '$12', 'must be a number alone'],
    [',', '(12)', 'is negative'],
    [',', '0.00', 'is zero'],
    [',', '1,23,4', 'is not a number'],
    [',', '####', 'is not a number'],
  ])('between %j, %j %s', (delimiter, text, cause) => {
    expect(() => amountIn(delimiter, text)).toThrow(`Row 2: the amount "${text}" ${cause}`);
  });

  test('is settled by --decimal', () => {
    expect(amountIn(';', '1,234', { decimal: 'comma' })).toBe('1.234');
    expect(amountIn(';', '1,234', { decimal: 'point' })).toBe('1234');
    expect(() => amountIn(';', '1,5', { decimal: 'point' })).toThrow(
      'with "." as its decimal mark',
    );
  });

  test('is never misread, in whatever locale it was written', () => {
    const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'es-ES', 'en-IN', 'sv-SE');
    const units = fc.oneof(fc.bigInt(1n, 10n ** 6n), fc.bigInt(1n, 10n ** 24n));
    const property = fc.property(
      locale,
      units,
      fc.nat(6),
      fc.boolean(),
      (where, n, decimals, useGrouping) => {
        const amount = formatUnits(n, decimals);
        const text = new Intl.NumberFormat(where, { useGrouping, maximumFractionDigits: 6 }).format(
          amount,
        );
        const result = readAmount(text, {
          stated: undefined,
          commaSeparated: where.startsWith('en'),
        });
        if (!('problem' in result)) expect(result.amount).toBe(amount);
        else if (where !== 'en-IN') expect(result.problem).toContain('could mean');
      },
    );
    fc.assert(property, { seed: 7, numRuns: 2000 });
  });
});

describe('a file', () => {
  test.each([
    ['CRLF and padding', 'Address,Amount,Memo,,\r\nx,1,007,,\r\n,,,,\r\n'],
    ['CR alone', 'address,amount,memo\rx,1,007'],
    ['a separator hint', 'sep=|\naddress|amount|memo\nx|1|007'],
    ['quotes and spaces', '"To";"AMOUNT";"Destination Tag"\n"x\u00a0"; 1 ;"007"'],
    ['a title', 'Payroll; March, 2026\n\n,,\naddress,amount,memo\nx,1,007'],
    ['a title and semicolons', 'Payroll, March, 2026\naddress;amount;memo\nx;1;007'],
    ["a sheet's own headings", 'Wallet Address,Amount (a),Memo/Tag\nx,1,007'],
    ['a total', 'address,amount,memo\nx,1,007\nTotal:,1.00,'],
    ['a total with no label', 'address;amount;memo\nx;1;007\n;1,0;'],
    ['a number kept as text', 'to,amount,memo\nx,1,="007"'],
    ['a quoted number kept as text', 'to,amount,memo\nx,1,"=""007"""'],
  ])('with %s reads as the clean one does', (_, text) => {
    const [{ request }] = read('address,amount,memo\nx,1,007');
    expect(read(text)).toEqual([
      { row: text.startsWith('Payroll') ? expect.any(Number) : 2, request },
    ]);
  });

  test.each([
    ['', {}, 'is empty'],
    ['PK\x03\x04', {}, 'Save the sheet as CSV'],
    ['to,amount\nx,1\ny,2\nTotal,4', {}, 'Row 4: its total is "4", and the rows add up to 3'],
    ['to,amount\nx,1\nTotal,1\ny,2', {}, 'Row 3: it is a total'],
    ['to,Amount (USD)\nx,1', {}, 'it pays A, and the heading gives amounts in USD'],
    [`0x${'12'.repeat(20)},5\nto,amount\nx,1`, {}, 'Row 1 holds an address, and is above'],
    ['to,amount,meno\nx,1,2', {}, 'unknown heading "meno"'],
    ['to,address,amount\nx,y,1', {}, 'Two columns both give the address'],
    ['to,amount\nx,1', { batch: undefined }, 'Add a requestId column'],
    ['to,amount\nx,1', { user: undefined }, 'Row 2: it has no userId'],
    ['to,amount,memo\nx,1,234,', {}, 'Row 2: it has a cell with no heading'],
    ['to,amount\nx,1\n"y,2\nz,3', {}, 'Row 3 has a quote that is never closed'],
    ['to,amount,memo\nx,1,"a\nb"\n\ny,?', {}, 'Row 4: the amount'],
    [
      'to;amount\nx;1,5\ny;2.5',
      {},
      `Row 3: the amount "2.5" has another decimal mark than row 2's`,
    ],
    ['to,amount,memo\nx,1,1.23457E+11', {}, 'a spreadsheet rounded'],
    ['to,amount,memo\nx,1,123456789012345000', {}, 'a spreadsheet rounded'],
    ['to,amount,memo\nx,1,caf\ufffd', {}, 'is not UTF-8'],
    ['requestId,to,amount\na,x,1\na,y,2', { batch: undefined }, 'same requestId as row 2'],
  ])('%j is refused', (text, options, cause) => {
    expect(() => read(text, options)).toThrow(cause);
  });

  test("takes the gateway's spelling of a chain and an asset, and derives the same id", () => {
    const options = { names: { chains: ['c'], assets: ['A'] }, asset: undefined };
    const clean = read('to,amount\nx,1');
    expect(read('to,amount,chain,asset\nx,1,C,a', options)).toEqual(clean);
    expect(read('to,Amount (a)\nx,1', options)).toEqual(clean);
  });

  test('may have columns that are ignored', () => {
    expect(read('name,to,amount\nZo\ufffd,x,1', { ignore: ['Name'] })).toEqual(
      read('to,amount\nx,1'),
    );
  });

  // If this changed, a file that is run again after an upgrade would be paid again.
  test('derives the same ids in every release', () => {
    expect(read('to,amount\nx,1\nX,2').map(({ request }) => request.requestId)).toEqual([
      'b:d2e54cc133c389a051d04cfd:1',
      'b:d2e54cc133c389a051d04cfd:2',
    ]);
  });
});
