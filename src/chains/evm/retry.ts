// A receipt does not say why a payment failed. Where the fault may be Sluice's, it gets another slot.
import { z } from 'zod';
import { smallest } from '../../core/amount.ts';
import type { Payment } from '../../core/payment.ts';
import type { Observation, Verdict } from '../../core/sender.ts';
import { paymentCall } from './calls.ts';
import { fails, MAX_GAS } from './gas.ts';
import { estimateCall } from './plain-transfers.ts';
import type { Poll, PolledSlot } from './poll.ts';
import { toQuantity } from './replies.ts';
import { type RpcCall, RpcError } from './rpc.ts';
import { dataOf } from './slot-data.ts';
import type { Tracked } from './tracker.ts';
import { deserialize } from './transaction.ts';

/** A recipient could pass every estimate and burn the gas on chain, at the house's cost. */
const MAX_RETRIES = 3;
const REASONS = {
  gas: { code: 'out_of_gas', message: 'It ran out of gas, and is tried again with more' },
  batch: { code: 'failed_in_batch', message: 'It failed in a batch, and is tried again alone' },
};
const FALSE = `0x${'0'.repeat(64)}`;

const outOfGasProof = z.object({ outOfGas: z.object({ limit: z.int(), times: z.int() }) });

type Failure = { payment: Payment; verdict: Extract<Verdict, { kind: 'unpaid' }> };

/** The least gas that a payment gets after its last slot ran out. */
export function gasForRetry({ lastProof }: Payment): bigint {
  const limit = lastProof && outOfGasProof.safeParse(lastProof).data?.outOfGas.limit;
  return limit ? smallest([(BigInt(limit) * 3n) / 2n, MAX_GAS]) : 0n;
}

export function needsOwnSlot(payment: Payment): boolean {
  return payment.lastProof?.failedInBatch === true || gasForRetry(payment) > 0n;
}

export async function withRetries(
  poll: Poll,
  { slot, tracks }: PolledSlot,
  landed: Tracked,
  closed: Observation,
): Promise<Observation> {
  // A collection is not tried again here: a new one is made, for what the address then holds.
  const failures = slot.payments.flatMap((payment): Failure[] => {
    const verdict = closed.verdicts?.get(payment.withdrawalId);
    const failed = verdict?.kind === 'unpaid' && verdict.cause === 'failed';
    return failed && !payment.source ? [{ payment, verdict }] : [];
  });
  const payload = slot.attempts[tracks.indexOf(landed)]?.payload;
  if (!failures[0] || !payload) return closed;
  const retries = dataOf(slot).items
    ? await retryAlone(poll, failures)
    : await retryIfOutOfGas(poll, failures[0], deserialize(payload).transaction.gas, landed);
  const verdicts = new Map(closed.verdicts);
  for (const { payment, verdict } of retries) {
    verdicts.set(payment.withdrawalId, { ...verdict, cause: 'lapsed' });
  }
  return { ...closed, verdicts };
}

/** An item may have lacked gas or an allowance, or its recipient may refuse only contracts. */
async function retryAlone({ network, wallet }: Poll, failures: Failure[]): Promise<Failure[]> {
  const calls = failures.map(({ payment }): RpcCall => {
    const { to, value, data } = paymentCall(payment);
    const call = { from: wallet, to, value: toQuantity(value), data, gas: toQuantity(MAX_GAS) };
    return ['eth_call', call, 'latest'];
  });
  const answers = await network.nodes.ask((rpc) => rpc.batch(calls));
  return failures.flatMap(({ payment, verdict }, index) => {
    const answer = answers[index];
    const declined = payment.asset.contract !== null && answer === FALSE;
    if (answer instanceof RpcError ? fails(answer) : declined) return [];
    const proof = { ...verdict.proof, failedInBatch: true };
    return [{ payment, verdict: { ...verdict, reason: REASONS.batch, proof } }];
  });
}

/** Under EIP-8037, running out need not use all the gas. */
async function retryIfOutOfGas(
  { network, wallet }: Poll,
  { payment, verdict }: Failure,
  limit: bigint,
  landed: Tracked,
): Promise<Failure[]> {
  const times = (outOfGasProof.safeParse(payment.lastProof).data?.outOfGas.times ?? 0) + 1;
  if (times > MAX_RETRIES) return [];

  const needed = await network.nodes
    .number(...estimateCall(wallet, paymentCall(payment)))
    .catch((error: unknown) => {
      if (!(error instanceof RpcError)) throw error;
      return fails(error) ? null : 0n;
    });
  // Each call on the way, as through a token's proxy, keeps back a 64th of the gas.
  const usedAll = (landed.outcome?.gasUsed ?? 0n) * 16n >= limit * 15n;
  if (needed === null || !(usedAll || needed > limit)) return [];

  const proof = { ...verdict.proof, outOfGas: { limit: Number(limit), times } };
  return [{ payment, verdict: { ...verdict, reason: REASONS.gas, proof } }];
}
