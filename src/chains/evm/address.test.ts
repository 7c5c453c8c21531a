import fc from 'fast-check';
import { getAddress, toHex } from 'viem';
import { expect, test } from 'vitest';
import { parseAddress } from './address.ts';

const addresses = fc
  .uint8Array({ minLength: 20, maxLength: 20 })
  .filter((bytes) => bytes.some(Boolean))
  .map((bytes) => getAddress(toHex(bytes)));

test('any honest spelling gives the checksummed one', () => {
  const property = fc.property(addresses, (address) => {
    for (const text of [address, address.toLowerCase(), `0x${address.slice(2).toUpperCase()}`]) {
      expect(parseAddress(text)).toMatchObject({ address });
    }
  });
  fc.assert(property, { seed: 1 });
});

const good = getAddress(`0x${'abcde'.repeat(8)}`);

test.each([
  ['a wrong checksum', good.replace(/[a-f]/, (letter) => letter.toUpperCase())],
  ['the zero address', `0x${'0'.repeat(40)}`],
  ['no prefix', good.slice(2)],
  ['too short', good.slice(0, -1)],
  ['a line break', `${good}\n`],
  ['a name', 'someone.eth'],
])('%s is refused', (_, text) => {
  expect(parseAddress(text)).toHaveProperty('refused.code', 'invalid_address');
});
