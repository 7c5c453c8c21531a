import { expect, test } from 'vitest';
import { parseExactly } from './rpc.ts';

test('long integers keep every digit, and nothing else changes', () => {
  const text = String.raw`[18446744073709551615,7,0.1234567890123456789,"a\":12345678901234567,\\"]`;
  const [, ...rest] = JSON.parse(text);
  expect(parseExactly(text)).toEqual(['18446744073709551615', ...rest]);
  expect(parseExactly('<html>')).toBeUndefined();
});
