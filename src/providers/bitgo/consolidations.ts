import { sum } from '../../core/amount.ts';
import type { Clock } from '../../core/runtime.ts';
import type { ProviderRecord } from '../record.ts';
import type { TransferReply } from './replies.ts';

/** A sweep of the wallet's receive addresses, which pays nobody and brings in nothing. */
export function isConsolidation(ref: string, { consolidateId, entries }: TransferReply): boolean {
  const moved = entries.filter(({ isFee, isPayGo }) => !isFee && !isPayGo);
  return Boolean(consolidateId) && moved.every((one) => one.wallet === ref || !one.valueString);
}

interface Seen {
  status: string;
  fee: bigint;
  changedAt: number;
  listedAt: number;
}

/**
 * What recent consolidations cost the wallet. Nothing says which reading of its balance is the
 * first to show a fee, so each counts for a while after its transfer last changed.
 */
export class ConsolidationFees {
  readonly #clock: Clock;
  readonly #countsForMs: number;
  readonly #seen = new Map<string, Seen>();

  constructor(clock: Clock, countsForMs: number) {
    this.#clock = clock;
    this.#countsForMs = countsForMs;
  }

  note({ id, status, networkFee }: ProviderRecord): void {
    const listedAt = this.#clock.now();
    const before = this.#seen.get(id);
    const changedAt = before?.status === status ? before.changedAt : listedAt;
    if (networkFee) this.#seen.set(id, { status, fee: networkFee, changedAt, listedAt });
  }

  total(): bigint {
    const oldest = this.#clock.now() - this.#countsForMs;
    // One that is still listed is remembered, or it would count again.
    for (const [id, { listedAt }] of this.#seen) if (listedAt < oldest) this.#seen.delete(id);
    return sum([...this.#seen.values()].flatMap((one) => (one.changedAt < oldest ? [] : one.fee)));
  }
}
