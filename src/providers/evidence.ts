import type { Receipt } from '../core/chain.ts';
import type { Reason } from '../core/errors.ts';
import type { JsonObject } from '../core/json.ts';
import type { Payment } from '../core/payment.ts';
import type { Observation, UnpaidCause, Verdict } from '../core/sender.ts';
import type { Link } from './links.ts';
import { inFlight, type ProviderRecord } from './record.ts';

export type Mined = Extract<Receipt, { height: number }>;

/** All that is known of one slot, which on a provider's lane holds one payment. */
export interface Evidence {
  payment: Payment;
  /** Canonical addresses. */
  source: string;
  recipient: string;
  /** The original comes first. */
  links: readonly Link[];
  /** The wallet's other transactions that have the nonce of one of these. */
  rivals: readonly ProviderRecord[];
  /** The keys that the provider, asked after their latest send, does not know. */
  missing: ReadonlySet<string>;
  /** For each hash of `links` and `rivals`. Null where Sluice cannot read the chain. */
  receipts: ReadonlyMap<string, Receipt> | null;
}

export function minedIn({ receipts }: Evidence, txHash: string | null): Mined | undefined {
  const receipt = txHash === null ? undefined : receipts?.get(txHash);
  return receipt && 'height' in receipt ? receipt : undefined;
}

/** Whether a record says that it pays something other than what was asked. */
export function contradicts(
  { payment, source, recipient }: Evidence,
  { kind, record }: Link,
): boolean {
  const transfer = record?.transfer;
  if (!transfer) return false;
  if (kind === 'drop') return transfer.units !== 0n;
  return (
    (transfer.from ?? source) !== source ||
    transfer.to !== recipient ||
    transfer.contract !== payment.asset.contract ||
    transfer.units !== payment.units ||
    transfer.memo !== payment.destination.memo
  );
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
  const verdict: Verdict = {
    kind: 'unpaid',
    cause,
    reason,
    proof: { ...proof, ...summary(evidence) },
  };
  return { ...closed(evidence, verdict), networkFee: 0n };
}

/** The slot gives up its room in the window, and is still watched. */
export function unclear(evidence: Evidence, reason: Reason, units?: bigint): Observation {
  const mayStillLand = evidence.links.some(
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

export function summary({ links, receipts }: Evidence): JsonObject {
  return {
    records: links.map(({ key, kind, record, hashes: [txHash] }) => ({
      key,
      kind,
      providerId: record?.id ?? null,
      status: record?.status ?? null,
      txHash: txHash ?? null,
      onChain: (txHash && receipts?.get(txHash)?.state) ?? null,
    })),
  };
}
