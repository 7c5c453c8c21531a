import { createPublicKey, verify } from 'node:crypto';
import secp256k1 from 'secp256k1';
import { BackendError } from '../core/errors.ts';
import type { Signer } from '../core/signer.ts';

type Check = (message: Uint8Array, signature: Uint8Array) => boolean;

/**
 * Lets no signature out that is not this key's, over this message. On EVM a wrong one is not
 * refused: it recovers to another account, and its transaction would hold the nonce for ever.
 */
export function verifiedSigner(signer: Signer): Signer {
  const { curve } = signer;
  const publicKey = Buffer.from(signer.publicKey);
  const check = curve === 'secp256k1' ? secp256k1Check(publicKey) : ed25519Check(publicKey);
  return {
    curve,
    publicKey,
    verified: true,
    check: signer.check?.bind(signer),
    async sign(message, signal) {
      const signature = await signer.sign(message, signal);
      if (check(message, signature)) return signature;
      throw new BackendError(
        'bad_signature',
        "The signer's signature is not from the wallet's key",
      );
    },
  };
}

function secp256k1Check(publicKey: Buffer): Check {
  return (digest, signature) => {
    const recoveryId = signature[64];
    if (signature.length !== 65 || (recoveryId !== 0 && recoveryId !== 1)) return false;
    const compact = Buffer.from(signature.subarray(0, 64));
    try {
      const lowS = compact.equals(secp256k1.signatureNormalize(Uint8Array.from(compact)));
      return lowS && publicKey.equals(secp256k1.ecdsaRecover(compact, recoveryId, digest, false));
    } catch {
      return false;
    }
  };
}

function ed25519Check(publicKey: Buffer): Check {
  const jwk = { kty: 'OKP', crv: 'Ed25519', x: publicKey.toString('base64url') };
  const key = createPublicKey({ key: jwk, format: 'jwk' });
  return (message, signature) => signature.length === 64 && verify(null, message, key, signature);
}
