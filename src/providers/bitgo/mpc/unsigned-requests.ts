import type { ProviderRecord } from '../../record.ts';
import { ProviderFailure } from '../../throttle.ts';
import { signatureProgressOf } from './records.ts';
import type { TxRequests } from './tx-requests.ts';

/**
 * A hot wallet's payments that BitGo has built and Sluice has yet to sign. Each holds a nonce, a
 * seqno or coins. One that was built after it would clash with it, or wait behind a nonce hole if
 * it were cancelled.
 */
export class UnsignedRequests {
  readonly #requests: TxRequests;
  /** Only hints of where to look: BitGo's record decides. */
  readonly #keys = new Set<string>();

  constructor(requests: TxRequests) {
    this.#requests = requests;
  }

  add(key: string): void {
    this.#keys.add(key);
  }

  delete(key: string): void {
    this.#keys.delete(key);
  }

  /** Learns of those that an approval or another process left. A boost takes no nonce of its own. */
  note({ key, stage, replaces }: ProviderRecord): void {
    if (key !== null && replaces === null && stage === 'awaiting-signature') this.#keys.add(key);
  }

  async requireNone(): Promise<void> {
    for (const key of this.#keys) {
      const request = await this.#requests.find('sequenceIds', key);
      if (request?.state === 'pendingDelivery' && signatureProgressOf(request) !== 'signed') {
        const message = `Request ${request.txRequestId} at BitGo must be signed or cancelled first`;
        throw new ProviderFailure('provider_busy', message);
      }
      this.#keys.delete(key);
    }
  }
}
