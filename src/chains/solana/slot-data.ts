import { z } from 'zod';
import { invariant } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { StoredAttempt, StoredSlot } from '../../core/sender.ts';

// Here and in the rest of this folder, a `slot` that is a number is Solana's own unit of time.

const slotData = z.object({
  lastValidBlockHeight: z.number(),
  /** The Solana slot of its blockhash. It can land only after this one. */
  signedAt: z.number(),
  /** Its bid, in micro-lamports for a compute unit. Format version 1 did not store it. */
  price: z.string().regex(/^\d+$/).optional(),
  /** The Solana slot that it was last seen confirmed in. */
  landedIn: z.number().optional(),
  /** It is in no finalized block up to and including this one. */
  absentThrough: z.object({ slot: z.number(), height: z.number() }).optional(),
});

export type SlotData = z.output<typeof slotData>;

export function dataOf(slot: StoredSlot): SlotData {
  return slotData.parse(slot.data);
}

/** The bid of the payment's last transaction, if that expired. Its proof holds its slot's data. */
export function expiredPriceOf({ lastProof }: Payment): bigint | undefined {
  const expired = lastProof && slotData.safeParse(lastProof).data;
  return expired && BigInt(expired.price ?? 0);
}

/** Solana has no replacement: any other bytes would be a second payment. */
export function attemptOf({ attempts: [attempt, ...others] }: StoredSlot): StoredAttempt {
  invariant(attempt && others.length === 0, 'a Solana slot has exactly one attempt');
  return attempt;
}
