import { randomBytes } from 'node:crypto';
import { keccak_256 } from '@noble/hashes/sha3.js';
import type { Curve } from '../../../../core/signer.ts';
import { localSigner } from '../../../../signers/local.ts';
import type { WholeKey } from '../model.ts';

/** Nobody outside BitGo takes part in signing for a custodial wallet, so an ordinary key serves. */
export function newWholeKey(curve: Curve): WholeKey {
  const signer = localSigner(curve, randomBytes(32));
  return {
    publicKey: signer.publicKey,
    async sign(signable) {
      const message = curve === 'secp256k1' ? keccak_256(signable) : signable;
      return (await signer.sign(message, new AbortController().signal)).subarray(0, 64);
    },
  };
}
