import { z } from 'zod';
import { formatAmount } from '../../core/amount.ts';
import { OUTCOMES, outcomeOf, STATUSES } from '../../core/status.ts';
import { WITHDRAWAL_KINDS, type Withdrawal } from '../../core/withdrawal.ts';
import { type AttemptRecord, attemptRecordsOf } from '../../store/slots.ts';
import { amount, orNull, reason, time, timeOf } from '../fields.ts';
import type { Call } from '../route.ts';

const text = z.string();
const object = z.record(text, z.unknown());

export const shownDestination = z.object({ address: text, memo: text.nullable() });

export const attemptSchema = z
  .object({
    kind: z.enum(['original', 'boost', 'drop']),
    nonce: z.int().nullable(),
    txHash: text.nullable(),
    providerId: text.nullable(),
    replaces: text.nullable().meta({ description: "The earlier attempt's hash or provider id." }),
    storedAt: time,
  })
  .meta({ id: 'Attempt', description: 'One signed transaction or provider request.' });

const reviewSchema = z
  .object({
    id: text,
    required: z.int(),
    approvals: z.array(z.object({ actor: text, at: time })),
    proposal: object.optional().meta({ description: 'What the approvals so far are for.' }),
    evidence: object.optional().meta({ description: 'Shown to approvers only.' }),
  })
  .meta({ id: 'Review' });

export const withdrawalSchema = z
  .object({
    id: text,
    kind: z.enum(WITHDRAWAL_KINDS),
    requestId: text,
    userId: text,
    chain: text,
    asset: text,
    amount,
    fee: amount,
    destination: shownDestination,
    status: z.enum(STATUSES),
    outcome: z.enum(OUTCOMES).meta({ description: 'Branch on this. It never reverses.' }),
    reason: z.union([reason, z.null()]).meta({ description: 'Why it waits or failed.' }),
    review: z.union([reviewSchema, z.null()]),
    lane: text.nullable(),
    backend: text.nullable(),
    txHash: text.nullable().meta({ description: "It can change while pending. Never a drop's." }),
    attempts: z.array(attemptSchema),
    networkFee: z.object({ asset: text, amount }).nullable(),
    debited: text.nullable().meta({ description: 'What the user was finally charged.' }),
    delivered: text.nullable().meta({ description: 'What the recipient got.' }),
    version: z.int().meta({ description: 'Rises with every change.' }),
    metadata: z.record(text, text),
    createdAt: time,
    updatedAt: time,
    completedAt: time.nullable(),
  })
  .meta({ id: 'Withdrawal' });

type WithdrawalView = z.output<typeof withdrawalSchema>;

type Reader = Pick<Call, 'services' | 'caller'>;

const QUEUED = { code: 'queued', message: 'It is waiting for a lane with room' };

/** Withdrawals that were never in a slot cost no query of their own. */
export async function showWithdrawals(
  { services: { context, directory }, caller }: Reader,
  withdrawals: readonly Withdrawal[],
): Promise<WithdrawalView[]> {
  const lanes = await directory.lanes(withdrawals.flatMap(({ laneId }) => laneId ?? []));
  const outages = await directory.outages();
  const bySlot = await attemptRecordsOf(context.database, withdrawals.flatMap(slotsOf));

  return withdrawals.map((withdrawal) => {
    const { id, kind, requestId, userId, chain, destination, status, review, laneId } = withdrawal;
    const attempts = slotsOf(withdrawal).flatMap((slotId) => bySlot.get(slotId) ?? []);
    const coin = context.chains.get(chain)?.settings.coin.symbol ?? 'native';
    const outcome = outcomeOf(status);
    return {
      id,
      kind,
      requestId,
      userId,
      chain,
      asset: withdrawal.asset.symbol,
      amount: formatAmount(withdrawal.amount),
      fee: formatAmount(withdrawal.fee),
      destination,
      status,
      outcome,
      reason: withdrawal.reason ?? (status === 'HELD' ? (outages.get(chain) ?? QUEUED) : null),
      review: review && {
        id: review.id,
        required: review.required,
        approvals: review.approvals.map(({ actor, at }) => ({ actor, at: timeOf(at) })),
        proposal: review.proposal,
        evidence: caller.roles.includes('approver') ? review.evidence : undefined,
      },
      lane: laneId === null ? null : (lanes.get(laneId)?.label ?? null),
      backend: laneId === null ? null : (attempts.at(-1)?.backend ?? null),
      txHash: withdrawal.txHash,
      attempts: showAttempts(attempts),
      networkFee: orNull(withdrawal.networkFee, (fee) => ({
        asset: coin,
        amount: formatAmount(fee),
      })),
      debited: orNull(withdrawal.debited, formatAmount),
      delivered: orNull(withdrawal.delivered, formatAmount),
      version: withdrawal.version,
      metadata: withdrawal.metadata,
      createdAt: timeOf(withdrawal.createdAt),
      updatedAt: timeOf(withdrawal.updatedAt),
      completedAt: outcome === 'pending' ? null : timeOf(withdrawal.updatedAt),
    };
  });
}

export async function showWithdrawal(
  reader: Reader,
  withdrawal: Withdrawal,
): Promise<WithdrawalView> {
  return (await showWithdrawals(reader, [withdrawal]))[0] as WithdrawalView;
}

export function showAttempts(attempts: readonly AttemptRecord[]): WithdrawalView['attempts'] {
  return attempts.map(({ kind, nonce, txHash, providerId, replaces, storedAt }) => {
    const earlier = attempts.find(({ key }) => key === replaces);
    const replaced = earlier?.txHash ?? earlier?.providerId ?? replaces;
    return { kind, nonce, txHash, providerId, replaces: replaced, storedAt: timeOf(storedAt) };
  });
}

function slotsOf({ pastSlotIds, slotId }: Withdrawal): string[] {
  return slotId === null ? pastSlotIds : [...pastSlotIds, slotId];
}
