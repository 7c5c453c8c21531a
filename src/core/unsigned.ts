import { BackendError } from './errors.ts';
import type { Payment } from './payment.ts';
import type { Curve } from './signer.ts';

/** A transaction that someone else built, for a wallet that is an ordinary account on its chain. */
export interface UnsignedTransaction {
  /** What the key signs, as the chain defines it: the transaction's own bytes, or their hash. */
  signable: Uint8Array;
  /** The whole transaction, which is read where `signable` is only its hash. */
  serialized: Uint8Array;
}

export interface VerifiedTransaction {
  /** The most native coin that it can cost the wallet, beyond the amount. */
  maxFee: bigint;
  /** The wallet's own nonce, on a chain where one transaction excludes another. */
  nonce: number | null;
}

/** Compares the bytes that a key is asked to sign with the payment that they should make. */
export interface UnsignedVerifier {
  readonly curve: Curve;
  /** The canonical address of a key's wallet. `publicKey` is as a `Signer` gives it. */
  addressOf(publicKey: Uint8Array): string;
  /**
   * Throws `TransactionMismatch` unless it makes this payment from `source`, and moves nothing
   * else but fees. Any other `BackendError` means that the chain could not tell just now, and any
   * other error that the bytes are no transaction.
   */
  verify(
    unsigned: UnsignedTransaction,
    source: string,
    payment: Payment,
  ): Promise<VerifiedTransaction>;
}

export type TransactionPart =
  | 'encoding'
  | 'network'
  | 'source'
  | 'asset'
  | 'recipient'
  | 'amount'
  | 'memo'
  | 'nonce'
  | 'instructions';

export class TransactionMismatch extends BackendError {
  constructor(readonly part: TransactionPart) {
    super('transaction_mismatch', `The transaction has the wrong ${part}`);
  }
}

export function demand(condition: unknown, part: TransactionPart): asserts condition {
  if (!condition) throw new TransactionMismatch(part);
}
