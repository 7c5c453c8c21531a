import { sum } from '../../core/amount.ts';
import type { Payment } from '../../core/payment.ts';
import type { AttemptKind, UnpaidCause, Verdict } from '../../core/sender.ts';
import type { Checkpointed } from './replies.ts';
import { transfersOf } from './transfers.ts';

/** Execution errors that say nothing against the payment itself. Any other ends it. */
const RETRYABLE: Readonly<Record<string, UnpaidCause>> = {
  INSUFFICIENT_GAS: 'insufficient-gas',
  INSUFFICIENT_COIN_BALANCE: 'insufficient-liquidity',
  COIN_TYPE_GLOBAL_PAUSE: 'lapsed',
  CERTIFICATE_DENIED: 'lapsed',
  EXECUTION_CANCELED_DUE_TO_CONSENSUS_OBJECT_CONGESTION: 'lapsed',
};

/** What a payment comes to when one of its slot's attempts is in a certified checkpoint. */
export function verdictOf(payment: Payment, kind: AttemptKind, executed: Checkpointed): Verdict {
  const { digest, checkpoint, failure } = executed;
  const proof = { digest, checkpoint };
  if (kind === 'drop') {
    const reason = { code: 'dropped', message: "A drop spent the payment's gas coin" };
    return { kind: 'unpaid', cause: 'dropped', reason, proof };
  }
  if (failure !== null) {
    const reason = { code: 'failed_on_chain', message: `It failed on chain with ${failure}` };
    return {
      kind: 'unpaid',
      cause: RETRYABLE[failure] ?? 'failed',
      reason,
      proof: { ...proof, failure },
    };
  }

  const credits = transfersOf(executed).filter(
    ({ to, contract }) => to === payment.destination.address && contract === payment.asset.contract,
  );
  const units = sum(credits.map((credit) => credit.units));
  const evidence = { ...proof, credited: String(units) };
  const transfer = { txHash: digest, index: credits[0]?.index ?? null };
  if (units === payment.units)
    return { kind: 'delivered', txHash: digest, transfer, proof: evidence };
  const message = "It succeeded, but the recipient's balance did not change by the amount";
  const reason = { code: 'delivery_mismatch', message };
  return { kind: 'unclear', reason, mayStillLand: false, evidence, units };
}
