import { z } from 'zod';
import { sum } from '../../core/amount.ts';
import type { Json } from '../../core/json.ts';
import type { Payment } from '../../core/payment.ts';
import type { UnpaidCause, Verdict } from '../../core/sender.ts';
import type { Commitment } from './cluster.ts';
import { spentByPayer, transfersIn } from './effects.ts';
import type { LandedTransaction } from './replies.ts';

const instructionError = z.object({
  InstructionError: z.tuple([z.number(), z.union([z.string(), z.object({ Custom: z.number() })])]),
});
const walletUnderRent = z.object({
  InsufficientFundsForRent: z.object({ account_index: z.literal(0) }),
});

/** The System and Token programs agree on this code. */
const INSUFFICIENT_FUNDS = 1;

/**
 * An account was closed, frozen (17), made to need a memo (36) or paused (67) after `prepare` read
 * it. That may be no fault of the withdrawal's, so the next `prepare` judges it afresh.
 */
const STATE_CHANGED = new Set<string | number>([
  'InvalidAccountData',
  'IncorrectProgramId',
  'InvalidAccountOwner',
  'UninitializedAccount',
  17,
  36,
  67,
]);

/** What a landed transaction of the wallet's did for its payment, and what it cost the house. */
export function judge(
  payment: Payment,
  landed: LandedTransaction,
  commitment: Commitment,
): { verdict: Verdict; networkFee: bigint } {
  const { asset, units, destination } = payment;
  const { err } = landed.meta;
  const [txHash = ''] = landed.transaction.signatures;
  const proof = { signature: txHash, slot: landed.slot, commitment, err };
  const credited = sum(
    transfersIn(landed)
      .filter(({ to, contract }) => to === destination.address && contract === asset.contract)
      .map((transfer) => transfer.units),
  );
  const networkFee = spentByPayer(landed) - (asset.contract === null ? credited : 0n);

  if (err !== null) {
    const cause = causeOf(err, landed.transaction.message.instructions.length - 1);
    const message = `The transaction failed on chain: ${JSON.stringify(err).slice(0, 200)}`;
    const reason = { code: 'failed_on_chain', message };
    return { verdict: { kind: 'unpaid', cause, reason, proof }, networkFee };
  }
  const evidence = { ...proof, credited: credited.toString() };
  if (credited === units) {
    return { verdict: { kind: 'delivered', txHash, proof: evidence }, networkFee };
  }
  const message = `The recipient was credited ${credited} base units, not ${units}`;
  const reason = { code: 'short_delivery', message };
  return {
    verdict: { kind: 'unclear', reason, mayStillLand: false, evidence, units: credited },
    networkFee,
  };
}

function causeOf(err: Json, transferIndex: number): UnpaidCause {
  if (walletUnderRent.safeParse(err).success) return 'insufficient-gas';
  const failure = instructionError.safeParse(err).data?.InstructionError;
  if (!failure) return 'failed';
  const [index, detail] = failure;
  const code = typeof detail === 'string' ? detail : detail.Custom;
  if (code === INSUFFICIENT_FUNDS)
    return index === transferIndex ? 'insufficient-liquidity' : 'insufficient-gas';
  return STATE_CHANGED.has(code) ? 'lapsed' : 'failed';
}
