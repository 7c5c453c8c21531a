import { Address } from '@ton/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseContract, parseDestination } from './address.ts';

const account = new Address(0, Buffer.alloc(32, 0xfb));
const plain = account.toString({ bounceable: false });
const codeOf = (address, memo = null, network = 'mainnet') =>
  parseDestination(address, memo, network).refused?.code;

test('every spelling is kept as written, and has one canonical form', () => {
  for (const bounceable of [true, false]) {
    for (const urlSafe of [true, false]) {
      const address = account.toString({ bounceable, urlSafe });
      expect(parseDestination(address, '0', 'mainnet')).toEqual({
        address,
        memo: '0',
        canonical: plain,
      });
    }
  }
});

test('the testnet flag is refused on mainnet only', () => {
  const address = account.toString({ testOnly: true });
  expect(codeOf(address)).toBe('invalid_address');
  expect(parseDestination(address, null, 'testnet').canonical).toBe(plain);
});

test.each([
  ['nothing', ''],
  ['a raw address', account.toRawString()],
  ['a workchain that does not exist', new Address(1, account.hash).toString()],
  ['a space', ` ${plain}`],
  ['a short address', plain.slice(1)],
  ['a name', 'foundation.ton'],
])('%s is refused', (_, address) => {
  expect(codeOf(address)).toBe('invalid_address');
});

test('any one wrong character is caught', () => {
  const letters = fc.constantFrom(...'ABCXYZabcxyz0189');
  fc.assert(
    fc.property(fc.nat(47), letters, (index, letter) => {
      fc.pre(plain[index] !== letter);
      expect(codeOf(plain.slice(0, index) + letter + plain.slice(index + 1))).toBe(
        'invalid_address',
      );
    }),
    { seed: 1 },
  );
});

test.each(['', 'é'.repeat(257), 'a\0b', 'line\n', '\ud800'])(
  'the comment %j is refused',
  (memo) => {
    expect(codeOf(plain, memo)).toBe('invalid_memo');
  },
);

test('a comment may be any other text', () => {
  expect(codeOf(plain, 'заказ 7 💎')).toBeUndefined();
});

test('a contract may be given in any form', () => {
  expect([plain, account.toRawString()].map(parseContract)).toEqual([`${account}`, `${account}`]);
  expect(parseContract('0:abc')).toBeUndefined();
});
