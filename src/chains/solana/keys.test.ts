import { base58 } from '@scure/base';
import { Keypair } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { parseKey } from './keys.ts';

const seed = Uint8Array.from({ length: 32 }, (_, index) => index * 7);
const { secretKey, publicKey } = Keypair.fromSeed(seed);

test.each([
  ['a solana-keygen file', `${JSON.stringify([...secretKey], null, 1)}\n`],
  ["a wallet's base58 export", base58.encode(secretKey)],
  ['a seed in hex', Buffer.from(seed).toString('hex')],
  ['a key pair in hex', `0x${Buffer.from(secretKey).toString('hex')}`],
])('reads %s', (_, text) => {
  expect(parseKey(text)).toEqual(seed);
});

test.each([
  ['an address', publicKey.toBase58()],
  ['recovery phrase', 'zebra '.repeat(12).trim()],
  ['do not match', base58.encode(secretKey.with(40, 0))],
  ['JSON array', JSON.stringify([256, ...secretKey.slice(1)])],
  ['JSON array', base58.encode(secretKey.slice(1))],
])('says "%s", and never the key', (hint, text) => {
  expect(() => parseKey(text)).toThrow(hint);
  expect(() => parseKey(text)).not.toThrow(text.slice(0, 10));
});
