import type { Reason } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Outgoing, StoredSlot, Verdict } from '../../core/sender.ts';
import { canonicalOf } from './address.ts';
import type { Landed } from './slot-data.ts';
import { settledOutcome, type Trace, wasSent } from './trace.ts';

/** Undefined while the payment is still on its way. */
export function verdictOf(
  trace: Trace,
  txHash: string,
  landed: Landed,
  isLost: boolean,
): Verdict | undefined {
  const outcome = settledOutcome(trace);
  const proof = { height: landed.height, transactions: [landed.transaction, ...trace.path] };
  if (!outcome) {
    const reason = {
      code: 'trace_lost',
      message: 'It left the wallet, and its arrival cannot be found',
    };
    return isLost ? { kind: 'unclear', reason, mayStillLand: true, evidence: proof } : undefined;
  }
  if (outcome.kind === 'unpaid') return { ...outcome, proof };
  const index = landed.traces.filter(wasSent).indexOf(trace);
  if (outcome.kind === 'delivered') {
    return { kind: 'delivered', txHash, transfer: { txHash: landed.transaction, index }, proof };
  }
  const units = outcome.units === undefined ? undefined : BigInt(outcome.units);
  return { ...outcome, units, index, mayStillLand: false, evidence: proof };
}

export function lapsed(slot: StoredSlot, reason: Reason, proof: JsonObject): Map<string, Verdict> {
  return forAll(slot, { kind: 'unpaid', cause: 'lapsed', reason, proof });
}

export function forAll(slot: StoredSlot, verdict: Verdict): Map<string, Verdict> {
  return new Map(slot.payments.map(({ withdrawalId }) => [withdrawalId, verdict]));
}

/** The message that took the seqno may have made one of these very payments, for any amount. */
export function displaced(
  slot: StoredSlot,
  foreignTx: Outgoing,
  facts: JsonObject,
): Map<string, Verdict> {
  const proof = { ...facts, by: foreignTx.id };
  const reason = { code: 'displaced', message: 'Another message used its seqno' };
  const verdicts = lapsed(slot, reason, proof);
  const paid = new Set<string | undefined>(foreignTx.transfers.map(({ to }) => to));
  for (const { withdrawalId, destination } of slot.payments) {
    if (!paid.has(canonicalOf(destination.address))) continue;
    const message = 'A message from outside Sluice took the seqno, and pays the recipient';
    verdicts.set(withdrawalId, {
      kind: 'unclear',
      reason: { code: 'possibly_paid_outside', message },
      mayStillLand: false,
      evidence: proof,
    });
  }
  return verdicts;
}
