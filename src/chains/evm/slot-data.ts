import type { Json } from '../../core/json.ts';
import type { StoredSlot } from '../../core/sender.ts';

type SlotData = {
  /** In a batch: the withdrawal of each item, since those that have ended leave the slot. */
  items?: string[];
  /** The height at which another transaction took its nonce, which is costly to find again. */
  takenAt?: number;
};

/** Version 1 stores `takenAt` as a bare number, and must still read it. */
export function dataOf({ data }: StoredSlot): SlotData {
  return typeof data === 'number' ? { takenAt: data } : ((data ?? {}) as SlotData);
}

export function withTakenAt(slot: StoredSlot, takenAt: number): Json {
  const { items } = dataOf(slot);
  return items ? { items, takenAt } : takenAt;
}
