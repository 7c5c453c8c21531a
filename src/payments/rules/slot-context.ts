import type { ChainSettings } from '../../core/chain.ts';

export interface SlotContext {
  laneId: number;
  settings: Pick<ChainSettings, 'stuckAfterMs' | 'pollIntervalMs' | 'keepFeeOnFailure' | 'coin'>;
  /** In recovery the database may have forgotten an attempt, so nothing is released or retried. */
  recovering: boolean;
  /** The more that the lane has, the more a write for each one counts. */
  liveSlots: number;
  now: number;
}
