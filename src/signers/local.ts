import { createPrivateKey, createPublicKey, sign } from 'node:crypto';
import secp256k1 from 'secp256k1';
import { BackendError } from '../core/errors.ts';
import type { Curve, Signer } from '../core/signer.ts';

const ED25519_PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** Signs with a 32-byte secret that is held in this process. */
export function localSigner(curve: Curve, secret: Uint8Array): Signer {
  return curve === 'secp256k1' ? secp256k1Signer(secret) : ed25519Signer(secret);
}

function secp256k1Signer(secret: Uint8Array): Signer {
  if (secret.length !== 32 || !secp256k1.privateKeyVerify(secret)) {
    throw new BackendError('invalid_key', 'The key is not a valid secp256k1 private key');
  }
  return {
    curve: 'secp256k1',
    publicKey: secp256k1.publicKeyCreate(secret, false),
    async sign(digest) {
      const signed = new Uint8Array(65);
      signed[64] = secp256k1.ecdsaSign(digest, secret, {}, signed.subarray(0, 64)).recid;
      return signed;
    },
  };
}

function ed25519Signer(secret: Uint8Array): Signer {
  if (secret.length !== 32) {
    throw new BackendError('invalid_key', 'The key is not a valid Ed25519 private key');
  }
  const der = Buffer.concat([ED25519_PKCS8_PREFIX, secret]);
  const key = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
  return {
    curve: 'ed25519',
    publicKey: createPublicKey(key).export({ format: 'der', type: 'spki' }).subarray(-32),
    sign: async (message) => sign(null, message, key),
  };
}
