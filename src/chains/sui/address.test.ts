import { describe, expect, test } from 'vitest';
import { parseCoinType, parseDestination } from './address.ts';

const hex = 'ab12'.repeat(16);

describe('a destination', () => {
  test('is the same account in either case', () => {
    const address = `0x${hex}`;
    const parsed = parseDestination(`0x${hex.toUpperCase()}`, null);
    expect(parsed).toEqual({ address, canonical: address, memo: null });
  });

  test.each([
    ['no prefix', hex],
    ['a digit short', `0x${hex.slice(1)}`],
    ['a digit long', `0x${hex}0`],
    ['an EVM address', `0x${hex.slice(24)}`],
    ['an EVM address that was padded', `0x${hex.slice(24).padStart(64, '0')}`],
    ['the zero address', `0x${'0'.repeat(64)}`],
    ['a trailing newline', `0x${hex}\n`],
    ['a name', 'alice.sui'],
  ])('is refused with %s', (_, address) => {
    expect(parseDestination(address, null)).toMatchObject({ refused: { code: 'invalid_address' } });
  });

  test('cannot have a memo, which would be lost', () => {
    expect(parseDestination(`0x${hex}`, '0')).toMatchObject({ refused: { code: 'invalid_memo' } });
  });
});

describe('a coin type', () => {
  test('has one spelling', () => {
    expect(parseCoinType('0xAB::usd::USD')).toBe(`0x${'ab'.padStart(64, '0')}::usd::USD`);
  });

  test.each(['0x2::sui::SUI', `0x${hex}`, '@org/app::usd::USD', '0x1::usd', '0x1::u sd::USD'])(
    'is not %s',
    (text) => expect(parseCoinType(text)).toBeUndefined(),
  );
});
