import { generateGPGKeyPair } from '@bitgo/sdk-core';

type KeyPair = { publicKey: string; privateKey: string };

/** BitGo's own, by protocol. They protect the messages of signing, and sign no transaction. */
export type PgpKeys = Record<'eddsa' | 'eddsaV2' | 'ecdsaV2', KeyPair>;

let made: Promise<PgpKeys> | undefined;

export function pgpKeys(): Promise<PgpKeys> {
  made ??= (async () => ({
    eddsa: await generateGPGKeyPair('secp256k1'),
    eddsaV2: await generateGPGKeyPair('ed25519'),
    ecdsaV2: await generateGPGKeyPair('secp256k1'),
  }))();
  return made;
}
