import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { openKeystore } from './keystore.ts';
import { localSigner } from './local.ts';

// The two test vectors of the Web3 Secret Storage Definition.
const PASSWORD = 'testpassword';
const SECRET = Buffer.from(
  '7a28b5ba57c53603b0b07b56bba752f7784bf506fa95edc395f5cf6c7514fe9d',
  'hex',
);
const pbkdf2 = {
  cipher: 'aes-128-ctr',
  cipherparams: { iv: '6087dab2f9fdbbfaddc31a909735c1e6' },
  ciphertext: '5318b4d5bcd28de64ee5559e671353e16f075ecae9f99c7a79a38af5f869aa46',
  kdf: 'pbkdf2',
  kdfparams: {
    c: 262144,
    dklen: 32,
    prf: 'hmac-sha256',
    salt: 'ae3cd4e7013836a3df6bd7241b12db061dbe2c6785853cce422d148a624ce0bd',
  },
  mac: '517ead924a9d0dc3124507e3393d175ce3ff7c1e96529c6c555ce9e51205e9b2',
};
const scrypt = {
  cipher: 'aes-128-ctr',
  cipherparams: { iv: '83dbcc02d8ccb40e466191a123791e0e' },
  ciphertext: 'd172bf743a674da9cdad04534d56926ef8358534d458fffccd4e6ad2fbde479c',
  kdf: 'scrypt',
  kdfparams: {
    dklen: 32,
    n: 262144,
    p: 8,
    r: 1,
    salt: 'ab0c7876052600dd703518d6fc3fe8984592145b591fc8fb5c6d43190334ba19',
  },
  mac: '2103ac29920d71da29f15d75b4a16dbe95cfd7ff8faea1056c33131d846e3097',
};

const folder = mkdtempSync(join(tmpdir(), 'sluice-keystore-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(content: object | string): string {
  const path = join(folder, 'key.json');
  writeFileSync(
    path,
    typeof content === 'string' ? content : JSON.stringify({ version: 3, ...content }),
  );
  return path;
}

it.each([
  ['pbkdf2', 'secp256k1', { crypto: pbkdf2 }],
  ['scrypt', 'secp256k1', { crypto: scrypt }],
  ['a BOM and a capital C', 'ed25519', `\uFEFF${JSON.stringify({ version: 3, Crypto: pbkdf2 })}`],
] as const)('opens a file with %s', async (_name, curve, content) => {
  const { publicKey } = await openKeystore(curve, saved(content), PASSWORD);
  expect(publicKey).toEqual(localSigner(curve, SECRET).publicKey);
});

it.each([
  [{ crypto: { ...pbkdf2, ciphertext: scrypt.ciphertext } }, 'or the keystore is damaged'],
  [{ crypto: pbkdf2, version: 1 }, '"version"'],
  [{ crypto: { ...scrypt, kdfparams: { ...scrypt.kdfparams, n: 2 ** 30 } } }, '"crypto.kdfparams"'],
  [`${SECRET.toString('hex')}`, /^The keystore file is not JSON of at most 64 KiB$/],
])('refuses faulty file %#', async (content, cause) => {
  await expect(openKeystore('secp256k1', saved(content), PASSWORD)).rejects.toThrow(cause);
});

it('refuses a wrong password', async () => {
  await expect(openKeystore('secp256k1', saved({ crypto: pbkdf2 }), 'other')).rejects.toMatchObject(
    { code: 'wrong_password' },
  );
});
