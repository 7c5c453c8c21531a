import secp256k1 from 'secp256k1';
import { sum } from '../../core/amount.ts';
import { BackendError } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { AttemptDraft } from '../../core/sender.ts';
import type { Signer } from '../../core/signer.ts';
import { addressOf, sameAddress } from './address.ts';
import type { Intent } from './calls.ts';
import { intentsOf } from './intents.ts';
import {
  type Call,
  deserialize,
  hashOf,
  serialize,
  signingDigest,
  type Transaction,
} from './transaction.ts';

/** What a signed transaction is held to. */
export interface Terms {
  chainId: number;
  nonce: number;
  /** The payments that it makes, in order, or else its very call. */
  purpose: readonly Payment[] | Call;
  /** What it may pay beside its gas. */
  extraFee: bigint;
  ceiling: bigint;
}

/** A wallet's key. It gives out nothing that it has not read back and checked. */
export class VerifiedSigner {
  readonly address: string;
  readonly #signer: Signer;

  constructor(signer: Signer, address = addressOf(signer.publicKey)) {
    this.address = address;
    this.#signer = signer;
  }

  async sign(transaction: Transaction, terms: Terms, signal: AbortSignal): Promise<AttemptDraft> {
    if (signal.aborted) throw new BackendError('signer_timeout', 'There was no time left to sign');
    const signature = await this.#signer.sign(signingDigest(transaction), signal);
    const payload = serialize(transaction, signature);

    const signed = deserialize(payload);
    const maxFee = signed.transaction.gas * signed.transaction.feeCap + terms.extraFee;
    const isAsVerified =
      this.#signer.verified &&
      signed.signature.equals(signature) &&
      isSame(signed.transaction, transaction);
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

function isSame(read: Transaction, meant: Transaction): boolean {
  return (Object.keys(read) as (keyof Transaction)[]).every((key) => read[key] === meant[key]);
}

function breachOf(signed: Transaction, terms: Terms, wallet: string): string | undefined {
  if (signed.chainId !== terms.chainId) return 'network';
  if (signed.nonce !== terms.nonce) return 'nonce';
  const { purpose } = terms;
  if ('data' in purpose) {
    const { to, value, data } = purpose;
    return signed.to === to && signed.value === value && signed.data === data ? undefined : 'call';
  }
  const intents = intentsOf(signed, wallet);
  for (const [index, payment] of purpose.entries()) {
    const breach = breachOfPayment(intents[index], payment);
    if (breach) return breach;
  }
  const coin = purpose.filter(({ asset, source }) => asset.contract === null && !source);
  const value = sum(coin.map(({ units }) => units));
  return intents.length === purpose.length && signed.value === value ? undefined : 'amount';
}

function breachOfPayment(intent: Intent | undefined, payment: Payment): string | undefined {
  if (intent?.contract !== (payment.asset.contract?.toLowerCase() ?? null)) return 'asset';
  if (intent.source?.toLowerCase() !== payment.source?.address.toLowerCase()) return 'source';
  if (!sameAddress(intent.to, payment.destination.address)) return 'recipient';
  return intent.units === payment.units ? undefined : 'amount';
}
