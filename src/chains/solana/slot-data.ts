import { z } from 'zod';
import { invariant } from '../../core/errors.ts';
import type { StoredAttempt, StoredSlot } from '../../core/sender.ts';

// Here and in the rest of this folder, a `slot` that is a number is Solana's own unit of time.

const slotData = z.object({
  lastValidBlockHeight: z.number(),
  /** The Solana slot of its blockhash. It can land only after this one. */
  signedAt: z.number(),
  /** The Solana slot that it was last seen confirmed in. */
  landedIn: z.number().optional(),
  /** It is in no finalized block up to and including this one. */
  absentThrough: z.object({ slot: z.number(), height: z.number() }).optional(),
});

export type SlotData = z.output<typeof slotData>;

export function dataOf(slot: StoredSlot): SlotData {
  return slotData.parse(slot.data);
}

/** Solana has no replacement: any other bytes would be a second payment. */
export function attemptOf({ attempts: [attempt, ...others] }: StoredSlot): StoredAttempt {
  invariant(attempt && others.length === 0, 'a Solana slot has exactly one attempt');
  return attempt;
}
