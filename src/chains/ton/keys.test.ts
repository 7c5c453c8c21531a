import { createHmac } from 'node:crypto';
import { keyPairFromSeed, mnemonicNew, mnemonicToPrivateKey } from '@ton/crypto';
import { expect, test } from 'vitest';
import { parseKey } from './keys.ts';

const seed = Buffer.alloc(32, 0xfb);
const { secretKey } = keyPairFromSeed(seed);
const parse = async (text) => Buffer.from(await parseKey(text));

test.each([
  seed.toString('hex'),
  `0x${seed.toString('hex').toUpperCase()}\n`,
  seed.toString('base64'),
  secretKey.toString('hex'),
  secretKey.toString('base64'),
])('bytes are read from form %#', async (text) => {
  expect(await parse(text)).toEqual(seed);
});

test('24 words give the key that a TON wallet derives, and others are refused', async () => {
  const words = await mnemonicNew();
  const { publicKey } = await mnemonicToPrivateKey(words);
  expect(keyPairFromSeed(await parse(` ${words.join('\n').toUpperCase()} `)).publicKey).toEqual(
    publicKey,
  );
  await expect(parseKey('abandon '.repeat(24))).rejects.toThrow('not a TON mnemonic');
});

test("12 words give the key at m/44'/607'/0'", async () => {
  // BIP-39's seed for these words, taken down the path as SLIP-10 says.
  const bip39Seed = Buffer.from(
    '5eb00bbddcf069084889a8ab9155568165f5c453ccb85e70811aaed6f6da5fc1' +
      '9a5ac40b389cd370d086206dec8aa6c43daea6690f20ad3d8d48b2d2ce9e38e4',
    'hex',
  );
  let node = createHmac('sha512', 'ed25519 seed').update(bip39Seed).digest();
  for (const index of ['8000002c', '8000025f', '80000000']) {
    const data = Buffer.concat([Buffer.of(0), node.subarray(0, 32), Buffer.from(index, 'hex')]);
    node = createHmac('sha512', node.subarray(32)).update(data).digest();
  }
  expect(await parse(`${'abandon '.repeat(11)}about`)).toEqual(node.subarray(0, 32));
});

test.each([
  ['abandon '.repeat(12), 'checksum'],
  [`${'abandon '.repeat(11)}sluice`, 'not in the BIP-39 list'],
  [Buffer.concat([seed, seed]).toString('hex'), 'second half'],
  ['ab'.repeat(31), '32 or 64 bytes'],
])('bad key %# is refused and not echoed', async (text, cause) => {
  const error = await parseKey(text).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'invalid_key', message: expect.stringContaining(cause) });
  expect(error.message).not.toContain(text.slice(0, 7));
});
