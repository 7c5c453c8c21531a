import { decodeSuiPrivateKey } from '@mysten/sui/cryptography';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Secp256k1Keypair } from '@mysten/sui/keypairs/secp256k1';
import { entropyToMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import { expect, test } from 'vitest';
import { localSigner } from '../../signers/local.ts';
import { parseKey } from './keys.ts';
import { Wallet } from './wallet.ts';

const phrase = entropyToMnemonic(new Uint8Array(16).fill(7), wordlist);
const keypair = Ed25519Keypair.deriveKeypair(phrase);
const exported = keypair.getSecretKey();
const secret = Buffer.from(decodeSuiPrivateKey(exported).secretKey);
const flagged = (flag: number) => Buffer.concat([Buffer.of(flag), secret]).toString('base64');

test.each([
  ["a wallet's export", `${exported}\n`],
  ['a keystore entry', flagged(0)],
  ['hex', secret.toString('hex')],
  ['prefixed hex', `0x${secret.toString('hex')}`],
  ['a recovery phrase', phrase.toUpperCase().replaceAll(' ', '  ')],
])('%s opens the account that the SDK derives', (_, text) => {
  expect(new Wallet(localSigner('ed25519', parseKey(text))).address).toBe(keypair.toSuiAddress());
});

test.each([
  ['a damaged export', exported.slice(0, -2), /checksum/],
  ['a secp256k1 export', Secp256k1Keypair.fromSecretKey(secret).getSecretKey(), /not an Ed25519/],
  ['a secp256k1 keystore entry', flagged(1), /not an Ed25519/],
  ['a mistyped phrase', `x${phrase}`, /wrong word/],
  ['short hex', secret.toString('hex').slice(2), /A Sui key is/],
])('%s is refused without being echoed', (_, text, why) => {
  expect(() => parseKey(text)).toThrow(why);
  expect(() => parseKey(text)).not.toThrow(text.slice(12, 30));
});

test("a signature that does not match the wallet's key is never stored", async () => {
  const { sign } = localSigner('ed25519', Buffer.alloc(32, 1));
  const account = new Wallet({ ...localSigner('ed25519', secret), sign });
  const signing = account.sign(Uint8Array.of(1), 1n, new AbortController().signal);
  await expect(signing).rejects.toMatchObject({ code: 'bad_signature' });
});
