import type { Reason } from '../core/errors.ts';
import type { Transfer } from '../core/payment.ts';
import type { UnpaidCause } from '../core/sender.ts';

/** What a provider's status means. One that the adapter does not know is in flight. */
export type RecordState =
  | { stage: 'awaiting-approval' | 'queued' | 'broadcast' | 'completed'; reason?: Reason }
  /** The provider waits for Sluice's part of the signature, which the next send gives it. */
  | { stage: 'awaiting-signature'; reason?: Reason }
  /** Ended for good before any broadcast, with its idempotency id used up. This is proof. */
  | { stage: 'stopped'; cause: UnpaidCause; reason: Reason }
  /** Ended or replaced at the provider, but perhaps broadcast. This proves nothing. */
  | { stage: 'failed'; reason: Reason };

/** One outgoing transaction, as a provider tells it. */
export type ProviderRecord = RecordState & {
  id: string;
  /** A record that this one has turned from, such as an approval that became a transfer. */
  formerId?: string;
  /** Its idempotency id. */
  key: string | null;
  /** The provider may take `key` again once this has ended, so a late resend could still pay. */
  keyReusable?: boolean;
  /** In the provider's own words, for proofs and evidence. */
  status: string;
  txHash: string | null;
  /** The wallet's own nonce, on a chain where one transaction excludes another. */
  nonce: number | null;
  /** The id or the hash of the transaction that it replaces. */
  replaces: string | null;
  /** The id or the hash of the transaction that replaces it, where the provider says. */
  replacedBy?: string;
  /**
   * What it pays; null while the provider does not say. A replacement of zero units is a drop.
   * An asset that is not configured has a `contract` that matches none.
   */
  transfer: Transfer | null;
  /** It only gathers the wallet's own addresses, so history does not report it. */
  sweep?: boolean;
  /** What the wallet itself paid the network. Used only where the chain cannot be read. */
  networkFee: bigint | null;
  /** By the provider's clock. */
  createdAt: number;
};

export function inFlight({ stage }: ProviderRecord): boolean {
  return stage !== 'completed' && stage !== 'stopped' && stage !== 'failed';
}
