import secp256k1 from 'secp256k1';
import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { AttemptDraft } from '../../core/sender.ts';
import type { Signer } from '../../core/signer.ts';
import { addressOf, sameAddress } from './address.ts';
import { intentOf } from './calls.ts';
import { deserialize, hashOf, serialize, signingDigest, type Transaction } from './transaction.ts';

/** What a signed transaction is held to. */
export interface Terms {
  chainId: number;
  nonce: number;
  /** Null for a drop. */
  payment: Payment | null;
  /** What it may pay beside its gas. */
  extraFee: bigint;
  ceiling: bigint;
}

/** A wallet's key. It gives out nothing that it has not read back and checked. */
export class Key {
  readonly address: string;
  readonly #signer: Signer;

  constructor(signer: Signer) {
    this.address = addressOf(signer.publicKey);
    this.#signer = signer;
  }

  async sign(transaction: Transaction, terms: Terms, signal: AbortSignal): Promise<AttemptDraft> {
    if (signal.aborted) throw new BackendError('signer_timeout', 'There was no time left to sign');
    const digest = signingDigest(transaction);
    const signature = await this.#signer.sign(digest, signal);
    const payload = serialize(transaction, signature);

    const signed = deserialize(payload);
    const maxFee = signed.transaction.gas * signed.transaction.feeCap + terms.extraFee;
    const isAsVerified =
      this.#signer.verified &&
      signed.signature.equals(signature) &&
      Buffer.compare(signingDigest(signed.transaction), digest) === 0;
    const breach =
      breachOf(signed.transaction, terms, this.address) ??
      (maxFee > terms.ceiling ? 'fee' : undefined) ??
      (isAsVerified || this.#isOwn(signed) ? undefined : 'source');
    if (breach) {
      throw new BackendError(
        'signature_mismatch',
        `The signed transaction has the wrong ${breach}`,
      );
    }
    const txHash = hashOf(payload);
    return { key: txHash, txHash, payload, maxFee };
  }

  #isOwn({ transaction, signature }: ReturnType<typeof deserialize>): boolean {
    const rs = signature.subarray(0, 64);
    try {
      // No node takes a high s, so its nonce could never be used.
      if (!rs.equals(secp256k1.signatureNormalize(Uint8Array.from(rs)))) return false;
      const key = secp256k1.ecdsaRecover(
        rs,
        signature[64] ?? -1,
        signingDigest(transaction),
        false,
      );
      return Buffer.compare(key, this.#signer.publicKey) === 0;
    } catch {
      return false;
    }
  }
}

function breachOf(signed: Transaction, terms: Terms, wallet: string): string | undefined {
  if (signed.chainId !== terms.chainId) return 'network';
  if (signed.nonce !== terms.nonce) return 'nonce';
  const { payment } = terms;
  const intent = intentOf(signed);
  if (intent?.contract !== (payment?.asset.contract?.toLowerCase() ?? null)) return 'asset';
  if (!sameAddress(intent.to, payment?.destination.address ?? wallet)) return 'recipient';
  return intent.units === (payment?.units ?? 0n) ? undefined : 'amount';
}
