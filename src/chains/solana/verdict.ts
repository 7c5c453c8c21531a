import type { ChainSettings } from '../../core/chain.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Payment } from '../../core/payment.ts';
import type { Verdict } from '../../core/sender.ts';
import { causeOf, culpritOf } from './failure.ts';
import { referencesIn } from './reference.ts';
import type { Commitment, LandedTransaction, Status } from './replies.ts';
import { type Change, changesIn } from './transfers.ts';

export function meetsFinality(
  { confirmationStatus, confirmations }: Status,
  { finality }: ChainSettings,
): boolean {
  if (confirmationStatus === 'finalized') return true;
  if (confirmationStatus === 'processed' || finality === 'finalized') return false;
  return (confirmations ?? 0) >= finality;
}

/** What a landed transaction of the wallet's did for each of its payments, by withdrawal id. */
export function verdictsOf(
  payments: readonly Payment[],
  landed: LandedTransaction,
  commitment: Commitment,
): Map<string, Verdict> {
  const { err } = landed.meta;
  const [signature = ''] = landed.transaction.signatures;
  const proof = { signature, slot: landed.slot, commitment, err };
  const changes = changesIn(landed);
  const verdictOf = (payment: Payment): Verdict =>
    err === null ? whenExecuted(payment, changes, proof) : whenFailed(payment, landed, proof);
  return new Map(payments.map((payment) => [payment.withdrawalId, verdictOf(payment)]));
}

function whenExecuted(
  { asset, units, destination, source }: Payment,
  changes: readonly Change[],
  proof: JsonObject & { signature: string },
): Verdict {
  const changeAt = (address: string): Change | undefined =>
    changes.find(({ owner, contract }) => owner === address && contract === asset.contract);
  const credit = changeAt(destination.address);
  const credited = credit && credit.units > 0n ? credit.units : 0n;
  const debited = source && -(changeAt(source.address)?.units ?? 0n);
  const evidence = {
    credited: `${credited}`,
    ...(source && { debited: `${debited}` }),
    ...proof,
  };

  // A token's fee comes out of the house's own collection, and never out of a withdrawal.
  const withheld = source && asset.contract !== null && credited < units ? units - credited : 0n;
  if (credited + withheld === units && (debited ?? units) === units) {
    const txHash = proof.signature;
    const transfer = { txHash, index: credit?.index ?? null };
    return {
      kind: 'delivered',
      txHash,
      transfer,
      proof: evidence,
      ...(withheld > 0n && { withheld }),
    };
  }
  const message =
    (debited ?? units) === units
      ? `The recipient was credited ${credited} base units, not ${units}`
      : `The deposit address lost ${debited} base units, not ${units}`;
  const reason = { code: 'short_delivery', message };
  return {
    kind: 'unclear',
    reason,
    mayStillLand: false,
    evidence,
    units: credited,
    index: credit?.index,
  };
}

function whenFailed(
  { reference, source }: Payment,
  { meta: { err }, transaction: { message } }: LandedTransaction,
  proof: JsonObject,
): Verdict {
  const cause = causeOf(err, message);
  const detail = JSON.stringify(err).slice(0, 200);
  const reason = { code: 'failed_on_chain', message: `The transaction failed on chain: ${detail}` };
  if (referencesIn(message).size <= 1) {
    // It is the deposit address that is short, and no top-up will help that.
    const isSpent = source && cause === 'insufficient-liquidity';
    return { kind: 'unpaid', cause: isSpent ? 'failed' : cause, reason, proof };
  }

  // A batch's failure ends no withdrawal. The one that it points to is tried alone, and the others
  // lose none of their tries.
  const retried = cause === 'failed' ? 'lapsed' : cause;
  if ((culpritOf(err, message) ?? reference) === reference) {
    return { kind: 'unpaid', cause: retried, reason, proof: { suspect: true, ...proof } };
  }
  const shared = { ...reason, message: `Another payment failed their transaction: ${detail}` };
  return { kind: 'unpaid', cause: retried, reason: shared, proof, walletFault: true };
}
