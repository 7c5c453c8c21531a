import { expect, test } from 'vitest';
import { spellingsOfHash } from './search.ts';

const BYTES = Buffer.alloc(32, 0xfb);
const HEX = BYTES.toString('hex');

test.for([
  HEX,
  `0x${HEX}`,
  `0X${HEX.toUpperCase()}`,
  BYTES.toString('base64'),
  BYTES.toString('base64url'),
])('the hash %s is looked for as each family stores it', (text) => {
  expect(spellingsOfHash(text)).toEqual(expect.arrayContaining([text, HEX, `0x${HEX}`]));
});

test('a hash in base58, whose case counts, is looked for only as it is', () => {
  const signature = '5Kd3'.repeat(22);
  expect(spellingsOfHash(signature)).toEqual([signature]);
});
