import type { Payment } from '../../../src/core/payment.ts';
import type { Observation, Outgoing, Verdict } from '../../../src/core/sender.ts';
import type { ChainPlan } from '../plan.ts';
import { COIN, type Landed, type Leg, type View } from '../world/network.ts';

export const contractOf = (asset: string): string | null => (asset === COIN ? null : 'contract');

export const reason = (code: string) => ({ code, message: code });

export function legOf(payment: Payment): Leg {
  const { withdrawalId, reference, destination, asset, units, source } = payment;
  const terms = { to: destination.address, asset: asset.symbol, units };
  return { withdrawalId, reference, source: source?.address, ...terms };
}

export function outgoing(
  { id, from, nonce, legs }: { id: string; from: string; nonce: number | null; legs: Leg[] },
  withReferences: boolean,
): Outgoing {
  const transfers = legs.map(({ source, to, asset, units, reference }) => ({
    from: source ?? from,
    to,
    contract: contractOf(asset),
    units,
    memo: null,
    reference: withReferences ? reference : null,
  }));
  return { id, nonce, transfers };
}

export function unpaid(cause: (Verdict & { kind: 'unpaid' })['cause']): Verdict {
  return { kind: 'unpaid', cause, reason: reason(cause), proof: {} };
}

export function closed(payments: readonly Payment[], verdict: Verdict): Observation {
  const verdicts = new Map(payments.map(({ withdrawalId }) => [withdrawalId, verdict]));
  return { progress: 'closed', verdicts, networkFee: 0n };
}

/** What a transaction in a block says of a slot's payments. */
export function observeLanded(
  payments: readonly Payment[],
  landed: Landed,
  view: View,
  { kind, confirmations, finalityDepth }: ChainPlan,
): Observation {
  const { transaction, results, height, fee } = landed;
  const depth = view.height - height;
  const verdicts = new Map<string, Verdict>();
  for (const { withdrawalId, units } of payments) {
    const index = transaction.legs.findIndex((leg) => leg.withdrawalId === withdrawalId);
    const result = results[index];
    // A batch's transfers travel separately, and arrive at different times.
    const since = depth - (kind === 'seqno' ? index % 3 : 0);
    if (result?.credited === units && since >= confirmations) {
      const txHash = transaction.hash;
      verdicts.set(withdrawalId, {
        kind: 'delivered',
        txHash,
        transfer: { txHash, index },
        proof: {},
      });
    } else if (since < finalityDepth) continue;
    else if (!result) verdicts.set(withdrawalId, unpaid('dropped'));
    else if (result.taken === 0n && !result.unclear) {
      verdicts.set(withdrawalId, unpaid(result.lacked ? 'insufficient-liquidity' : 'failed'));
    } else {
      const short = {
        reason: reason(result.unclear ? 'unlogged' : 'short_delivery'),
        units: result.credited,
        evidence: {},
      };
      verdicts.set(withdrawalId, { kind: 'unclear', mayStillLand: false, index, ...short });
    }
  }
  const inclusion = { key: transaction.hash, height };
  const over = verdicts.size === payments.length && depth >= confirmations;
  return over
    ? { progress: 'closed', inclusion, verdicts, networkFee: fee }
    : { progress: 'included', inclusion, verdicts, ...(verdicts.size > 0 && { networkFee: fee }) };
}
