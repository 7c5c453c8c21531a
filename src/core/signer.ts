import { BackendError } from './errors.ts';

export type Curve = 'secp256k1' | 'ed25519';

/** Where a key lives: in this process, or behind a remote service. */
export interface Signer {
  readonly curve: Curve;
  /** secp256k1: 65 bytes, uncompressed. ed25519: 32 bytes. */
  readonly publicKey: Uint8Array;
  /** It checks each signature against `publicKey` before giving it out, so nobody else need. */
  readonly verified?: boolean;
  /**
   * secp256k1 signs a 32-byte digest, and gives r, a low s and the recovery id (0 or 1): 65 bytes.
   * ed25519 signs the message itself: 64 bytes. Calls may overlap. Throws a `BackendError`.
   */
  sign(message: Uint8Array, signal: AbortSignal): Promise<Uint8Array>;
  /** Throws if its service says that it would not sign now. Signs nothing. */
  check?(): Promise<void>;
}

/** For a sender that only watches. Its public key is nobody's. */
export function absentSigner(curve: Curve): Signer {
  return {
    curve,
    publicKey: new Uint8Array(curve === 'secp256k1' ? 65 : 32),
    async sign() {
      throw new BackendError('signer_unavailable', "The wallet's signer has not been opened");
    },
  };
}
