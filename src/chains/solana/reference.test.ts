import { base58 } from '@scure/base';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isAddress } from './address.ts';
import { referenceAddress, referenceIn } from './reference.ts';

test('every reference makes an address, and comes back from it', () => {
  const examples = [['-'.repeat(40)], ['a'], ['aaa']];
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z0-9-]{1,40}$/), (reference) => {
      const address = referenceAddress(reference);
      return isAddress(address) && referenceIn(address) === reference;
    }),
    { seed: 1, examples },
  );
});

test('an ordinary address holds none', () => {
  expect(referenceIn(base58.encode(Buffer.alloc(32, 9)))).toBeNull();
});
