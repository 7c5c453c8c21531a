import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { mnemonicToSeedSync } from '@scure/bip39';
import { expect, test } from 'vitest';
import { DepositKeys } from './deposit-keys.ts';

const PHRASE = `${'abandon '.repeat(11)}about`;

test("another wallet's code finds the same key at the documented path", () => {
  const salt = `800000010000010280010000${'f'.repeat(40)}`;
  const secret = new DepositKeys(mnemonicToSeedSync(PHRASE), 784).secretOf(salt);
  const theirs = Ed25519Keypair.deriveKeypair(PHRASE, "m/44'/784'/1'/258'/65536'");
  expect(Ed25519Keypair.fromSecretKey(secret).toSuiAddress()).toBe(theirs.toSuiAddress());
});
