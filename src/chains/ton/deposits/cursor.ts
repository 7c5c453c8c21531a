import type { Reason } from '../../../core/errors.ts';
import type { TransactionId } from '../executed.ts';
import type { Holder } from './effects.ts';

// A scan goes round the watched accounts. What is new at one becomes a gap, which stays in the
// cursor until each of its transactions has been read. Logical times are in decimal.

/** Transactions of one account that are known to exist, and have not been read. */
export type Gap = Holder & {
  newest: TransactionId;
  /** They are all after this logical time. */
  floor: string;
  /** Everything up to this block had been found before. */
  afterHeight: number;
  /** Set while it cannot be read. */
  retry: { at: number; failures: number; reason: Reason } | null;
};

export type Cursor = {
  /** Every transaction up to this masterchain block has been read, or is in a gap. */
  height: number;
  /** The same goes for every transaction up to this logical time, which is of block `floorHeight`. */
  floor: string;
  floorHeight: number;
  /** The logical time of each account's newest known transaction, where that is above `floor`. */
  newest: Record<string, string>;
  /** A round that is under way: the oldest block that it has read at, and its last address. */
  round: { height: number; after: string } | null;
  /** The last to be found comes first, so that a backlog keeps no new deposit waiting. */
  gaps: Gap[];
};

export function firstCursor(height: number, floor: bigint): Cursor {
  return { height, floor: String(floor), floorHeight: height, newest: {}, round: null, gaps: [] };
}

/** After an account was found to have `last` as its newest transaction. */
export function withNewest(cursor: Cursor, holder: Holder, last: TransactionId | null): Cursor {
  const key = `${holder.owner} ${holder.contract ?? ''}`;
  const floor = cursor.newest[key] ?? cursor.floor;
  if (!last || BigInt(last.lt) <= BigInt(floor)) return cursor;
  const gap = { ...holder, newest: last, floor, afterHeight: cursor.height, retry: null };
  return { ...cursor, newest: { ...cursor.newest, [key]: last.lt }, gaps: [gap, ...cursor.gaps] };
}

/** `floor` is that of block `cursor.height`. */
export function withFloor(cursor: Cursor, floor: bigint): Cursor {
  const above = Object.entries(cursor.newest).filter(([, lt]) => BigInt(lt) > floor);
  const newest = Object.fromEntries(above);
  return { ...cursor, floor: String(floor), floorHeight: cursor.height, newest };
}

/** The block up to which nothing is left to read. */
export function readThrough({ height, gaps }: Cursor): number {
  return gaps.reduce((least, gap) => Math.min(least, gap.afterHeight), height);
}
