import type { Asset } from './payment.ts';

/** A chain's `batch` section. */
export interface BatchSettings {
  /** The most payments in one transaction. */
  size: number;
  /** Some recipients do not notice coin that a contract sends, so by default only tokens share. */
  coin: boolean;
  /** How long a payment may wait for others to fill its batch. */
  waitMs: number;
}

/** Whether a payment may share its transaction. A collection goes by its own rules. */
export function isBatchable(
  { asset, alone, source }: { asset: Asset; alone?: boolean; source?: object },
  batch: BatchSettings | null,
): boolean {
  return batch !== null && !alone && !source && (batch.coin || asset.contract !== null);
}
