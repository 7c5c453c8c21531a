import type { Receipt } from '../core/chain.ts';
import type { Reason } from '../core/errors.ts';
import type { JsonObject } from '../core/json.ts';
import type { Payment } from '../core/payment.ts';
import type { Observation, UnpaidCause, Verdict } from '../core/sender.ts';
import type { TrackedAttempt } from './attempts.ts';
import { concernsWallet } from './client.ts';
import { isGross } from './collection.ts';
import { inFlight, type ProviderRecord } from './record.ts';

export type Mined = Extract<Receipt, { height: number }>;

/** All that is known of one slot, which on a provider's lane holds one payment. */
export interface Evidence {
  payment: Payment;
  /** Canonical addresses. A collection's source is its deposit address. */
  source: string;
  recipient: string;
  /** The original comes first. */
  tracked: readonly TrackedAttempt[];
  /** The wallet's other transactions that have the nonce of one of these. */
  sameNonceRecords: readonly ProviderRecord[];
  /** The keys that the provider, asked after their latest send, does not know. */
  missing: ReadonlySet<string>;
  /** An earlier look showed it as broadcast, whatever its records say now. */
  seenBroadcast?: boolean;
  /** For each hash of `tracked` and `sameNonceRecords`. Null where Sluice cannot read the chain. */
  receipts: ReadonlyMap<string, Receipt> | null;
}

export function minedIn({ receipts }: Evidence, txHash: string | null): Mined | undefined {
  const receipt = txHash === null ? undefined : receipts?.get(txHash);
  return receipt && 'height' in receipt ? receipt : undefined;
}

/** Whether a record says that it pays something other than what was asked. */
export function contradicts(
  { payment, source, recipient }: Evidence,
  { kind, record }: TrackedAttempt,
): boolean {
  const transfer = record?.transfer;
  if (!transfer) return false;
  if (kind === 'drop') return transfer.units !== 0n;
  return (
    (transfer.from ?? source) !== source ||
    transfer.to !== recipient ||
    transfer.contract !== payment.asset.contract ||
    !isAmountOf(payment, transfer.units) ||
    transfer.memo !== payment.destination.memo
  );
}

export function isAmountOf(payment: Payment, units: bigint): boolean {
  return isGross(payment) ? units > 0n && units <= payment.units : units === payment.units;
}

export function closed({ payment }: Evidence, verdict: Verdict): Observation {
  return { progress: 'closed', verdicts: new Map([[payment.withdrawalId, verdict]]) };
}

export function unpaid(
  evidence: Evidence,
  cause: UnpaidCause,
  reason: Reason,
  proof: JsonObject,
): Observation {
  // It is the deposit address that is short, which says nothing of the wallet.
  if (evidence.payment.source && cause.startsWith('insufficient')) {
    return unpaid(evidence, 'failed', { ...reason, code: 'not_collectable' }, proof);
  }
  const verdict: Verdict = {
    kind: 'unpaid',
    cause,
    reason,
    proof: { ...proof, ...summary(evidence) },
    ...(concernsWallet(reason) && { walletFault: true }),
  };
  return { ...closed(evidence, verdict), networkFee: 0n };
}

/** The slot gives up its room in the window, and is still watched. */
export function unclear(evidence: Evidence, reason: Reason, units?: bigint): Observation {
  const mayStillLand = evidence.tracked.some(
    ({ record, hashes }) =>
      (record !== null && inFlight(record) && !hashes.some((hash) => minedIn(evidence, hash))) ||
      hashes.some((hash) => evidence.receipts?.get(hash)?.state === 'pending'),
  );
  return closed(evidence, {
    kind: 'unclear',
    reason,
    mayStillLand,
    evidence: summary(evidence),
    ...(units !== undefined && { units }),
  });
}

export function summary({ tracked, receipts }: Evidence): JsonObject {
  return {
    records: tracked.map(({ key, kind, record, hashes: [txHash] }) => ({
      key,
      kind,
      providerId: record?.id ?? null,
      status: record?.status ?? null,
      txHash: txHash ?? null,
      onChain: (txHash && receipts?.get(txHash)?.state) ?? null,
    })),
  };
}
