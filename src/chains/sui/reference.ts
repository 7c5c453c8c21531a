import { bcs } from '@mysten/sui/bcs';
import { fromBase64 } from '@mysten/sui/utils';

// Each transaction's first input says that Sluice made it, and why.
const LABEL = /^sluice(?::([a-z0-9-]{1,40})|-(?:upkeep|drop):\w+)$/;

export const paymentLabel = (reference: string): string => `sluice:${reference}`;

/** The time keeps two upkeep slots from ever being the same transaction. */
export const upkeepLabel = (now: number): string => `sluice-upkeep:${Math.trunc(now)}`;

export const dropLabel = (original: string): string => `sluice-drop:${original}`;

/** Undefined unless Sluice made the transaction. Only a payment has a reference. */
export function readLabel(bytes: Uint8Array | undefined): { reference: string | null } | undefined {
  if (!bytes) return undefined;
  try {
    const [first] = bcs.TransactionData.parse(bytes).V1.kind.ProgrammableTransaction?.inputs ?? [];
    const match = LABEL.exec(bcs.string().parse(fromBase64(first?.Pure?.bytes ?? '')));
    return match ? { reference: match[1] ?? null } : undefined;
  } catch {
    return undefined;
  }
}
