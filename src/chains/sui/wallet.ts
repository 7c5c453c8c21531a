import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import {
  type Keypair,
  messageWithIntent,
  SIGNATURE_SCHEME_TO_FLAG,
} from '@mysten/sui/cryptography';
import { Ed25519PublicKey } from '@mysten/sui/keypairs/ed25519';
import { TransactionDataBuilder } from '@mysten/sui/transactions';
import { blake2b } from '@noble/hashes/blake2.js';
import { BackendError } from '../../core/errors.ts';
import type { AttemptDraft } from '../../core/sender.ts';
import type { Signer } from '../../core/signer.ts';

/** The scheme's flag, the signature and the public key. */
const SIGNATURE_BYTES = 1 + 64 + 32;

/** A signer as a Sui address. */
export class Wallet {
  readonly address: string;
  readonly #signer: Signer;
  readonly #key: KeyObject;

  constructor(signer: Signer, address?: string) {
    if (signer.curve !== 'ed25519') {
      throw new BackendError('invalid_key', 'A Sui wallet needs an Ed25519 signer');
    }
    const x = Buffer.from(signer.publicKey).toString('base64url');
    this.#key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
    this.#signer = signer;
    this.address = address ?? new Ed25519PublicKey(signer.publicKey).toSuiAddress();
  }

  async sign(bytes: Uint8Array, maxFee: bigint, signal: AbortSignal): Promise<AttemptDraft> {
    const message = blake2b(messageWithIntent('TransactionData', bytes), { dkLen: 32 });
    const signature = await this.#signer.sign(message, signal);
    // Once stored, a bad signature would hold its coins until the epoch ends.
    if (!this.#signer.verified && !verify(null, message, this.#key, signature)) {
      throw new BackendError('bad_signature', "The signer's signature does not match its key");
    }
    const flag = Uint8Array.of(SIGNATURE_SCHEME_TO_FLAG.ED25519);
    const payload = Buffer.concat([flag, signature, this.#signer.publicKey, bytes]);
    const digest = TransactionDataBuilder.getDigestFromBytes(bytes);
    return { key: digest, txHash: digest, payload: payload.toString('base64'), maxFee };
  }
}

/** Adds the signature of the deposit address whose transaction the wallet has signed as sponsor. */
export async function cosign(attempt: AttemptDraft, sender: Keypair): Promise<AttemptDraft> {
  const { signature } = await sender.signTransaction(openPayload(attempt.payload).bytes);
  return { ...attempt, payload: `${attempt.payload}.${signature}` };
}

/** The sender's signature comes first. */
export function openPayload(payload: string): { bytes: Uint8Array; signatures: Uint8Array[] } {
  const [whole = new Uint8Array(), ...senders] = payload
    .split('.')
    .map((part) => new Uint8Array(Buffer.from(part, 'base64')));
  const signatures = [...senders, whole.slice(0, SIGNATURE_BYTES)];
  return { signatures, bytes: whole.slice(SIGNATURE_BYTES) };
}
