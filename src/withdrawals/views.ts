import { z } from 'zod';
import { formatAmount } from '../core/amount.ts';
import type { Reason } from '../core/errors.ts';
import { OUTCOMES, outcomeOf, STATUSES } from '../core/status.ts';
import { actionsOf, amount, orNull, reason, time, timeOf } from '../http/fields.ts';
import type { Call } from '../http/route.ts';
import { attemptRecordsOf } from '../payments/queries/slots.ts';
import { REPLACEMENTS, replacementsFor } from '../payments/rules/replacement.ts';
import { CONFIG_MISMATCH, matchesTerms } from '../payments/rules/terms.ts';
import { WITHDRAWAL_KINDS, type Withdrawal } from '../payments/rules/withdrawal.ts';
import { attemptSchema, showAttempts } from '../payments/views/attempt.ts';
import { actionsOfNew, listActions } from './actions/list-actions.ts';
import { mayBeOutOfBlock, WITHDRAWAL_ACTIONS } from './rules/possible-actions.ts';
import type { WithdrawalServices } from './services.ts';

const text = z.string();
const object = z.record(text, z.unknown());

export const shownDestination = z.object({ address: text, memo: text.nullable() });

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
    source: text.nullable().meta({ description: 'The deposit address that a collection empties.' }),
    status: z.enum(STATUSES),
    outcome: z.enum(OUTCOMES).meta({ description: 'Branch on this. It never reverses.' }),
    reason: z.union([reason, z.null()]).meta({ description: 'Why it waits or failed.' }),
    review: z.union([reviewSchema, z.null()]),
    lane: text.nullable(),
    backend: text.nullable(),
    txHash: text.nullable().meta({ description: "It can change while pending. Never a drop's." }),
    batchPosition: z.object({ index: z.int(), size: z.int() }).nullable().meta({
      description: 'Where it shares its transaction: its place, from 0, among so many payments.',
    }),
    attempts: z.array(attemptSchema),
    replacements: z
      .array(z.enum(REPLACEMENTS))
      .meta({ description: 'What its backend could do to it now, whoever asked.' }),
    networkFee: z
      .object({ asset: text, amount })
      .nullable()
      .meta({ description: 'Its share of what the house paid.' }),
    debited: text.nullable().meta({ description: 'What the user was finally charged.' }),
    delivered: text.nullable().meta({ description: 'What the recipient got.' }),
    version: z.int().meta({ description: 'Rises with every change.' }),
    metadata: z.record(text, text),
    actions: actionsOf(WITHDRAWAL_ACTIONS),
    createdBy: text.meta({ description: "The key's name." }),
    createdAt: time,
    updatedAt: time,
    completedAt: time.nullable(),
  })
  .meta({ id: 'Withdrawal' });

type WithdrawalView = z.output<typeof withdrawalSchema>;

type Reader = Pick<Call<WithdrawalServices>, 'services' | 'caller'>;

const QUEUED = { code: 'queued', message: 'It is waiting for a lane with room' };

/** Those that were `justCreated` cost no query of their own. */
export async function showWithdrawals(
  { services: { context, directory }, caller }: Reader,
  withdrawals: readonly Withdrawal[],
  justCreated = false,
): Promise<WithdrawalView[]> {
  const outages = await directory.outages();
  const lanes = await directory.lanes(withdrawals.flatMap(({ laneId }) => laneId ?? []));
  const bySlot = await attemptRecordsOf(context.database, withdrawals.flatMap(slotsOf));
  const actions = justCreated
    ? actionsOfNew(caller, withdrawals)
    : await listActions(context, caller, withdrawals, bySlot);
  const replacementsOf = (withdrawal: Withdrawal): WithdrawalView['replacements'] => {
    const { id, laneId, slotId } = withdrawal;
    const abilities = mayBeOutOfBlock(withdrawal) && lanes.get(laneId ?? 0)?.abilities;
    return abilities ? replacementsFor(id, bySlot.get(slotId ?? '') ?? [], abilities) : [];
  };
  const whyQueued = (withdrawal: Withdrawal): Reason =>
    matchesTerms(context.chains.get(withdrawal.chain), withdrawal)
      ? (outages.get(withdrawal.chain) ?? QUEUED)
      : CONFIG_MISMATCH;

  return withdrawals.map((withdrawal) => {
    const { id, kind, requestId, userId, chain, destination, status, review, laneId } = withdrawal;
    const attempts = slotsOf(withdrawal).flatMap((slotId) => bySlot.get(slotId) ?? []);
    const batch = bySlot.get(withdrawal.slotId ?? '')?.[0]?.withdrawalIds ?? [];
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
      source: withdrawal.source?.address ?? null,
      status,
      outcome,
      reason: withdrawal.reason ?? (status === 'HELD' ? whyQueued(withdrawal) : null),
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
      batchPosition: batch.length > 1 ? { index: batch.indexOf(id), size: batch.length } : null,
      attempts: showAttempts(attempts),
      replacements: replacementsOf(withdrawal),
      networkFee: orNull(withdrawal.networkFee, (fee) => ({
        asset: coin,
        amount: formatAmount(fee),
      })),
      debited: orNull(withdrawal.debited, formatAmount),
      delivered: orNull(withdrawal.delivered, formatAmount),
      version: withdrawal.version,
      metadata: withdrawal.metadata,
      actions: actions.get(id) ?? [],
      createdBy: withdrawal.createdBy,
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

function slotsOf({ pastSlotIds, slotId }: Withdrawal): string[] {
  return slotId === null ? pastSlotIds : [...pastSlotIds, slotId];
}
