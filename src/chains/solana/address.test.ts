import { base58 } from '@scure/base';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDestination } from './address.ts';

const address = base58.encode(Buffer.alloc(32, 7));

test('base58 is an address exactly when it holds 32 bytes', () => {
  const bytes = fc.uint8Array({ minLength: 29, maxLength: 34 }).filter((one) => one.some(Boolean));
  fc.assert(
    fc.property(
      bytes,
      (one) => 'canonical' in parseDestination(base58.encode(one), null) === (one.length === 32),
    ),
    { seed: 1 },
  );
});

test.each([
  '',
  ` ${address}`,
  `${address}\n`,
  `0${address.slice(1)}`,
  `solana:${address}`,
  'z'.repeat(10_000),
  '1'.repeat(32),
  'TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA',
  '1nc1nerator11111111111111111111111111111111',
])('address %# is refused', (text) => {
  expect(parseDestination(text, null)).toMatchObject({ refused: { code: 'invalid_address' } });
});

test.each(['', 'é'.repeat(129), 'a\0b', 'half \ud83d'])('memo %# is refused', (memo) => {
  expect(parseDestination(address, memo)).toMatchObject({ refused: { code: 'invalid_memo' } });
});
