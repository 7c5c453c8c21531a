import type { Clock } from '../../core/runtime.ts';
import * as replies from './replies.ts';
import type { WalletReader } from './wallet-reader.ts';

const LASTS_MS = 60_000;

/** BitGo's estimate for the chain's coin, kept for a while. */
export class FeeEstimate {
  #last: { fee: bigint; at: number } | undefined;

  constructor(
    readonly reader: WalletReader,
    readonly clock: Clock,
  ) {}

  async read(): Promise<bigint> {
    const { api, coins } = this.reader;
    const now = this.clock.now();
    if (!this.#last || now - this.#last.at > LASTS_MS) {
      const estimate = await api.get([coins.native, 'tx', 'fee'], replies.feeEstimate);
      // A kilobyte is room for a few multisig inputs.
      this.#last = { fee: estimate.feePerKb ?? estimate.feeEstimate ?? 0n, at: now };
    }
    return this.#last.fee;
  }
}
