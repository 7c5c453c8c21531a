import { z } from 'zod';
import { parseUnits } from '../../core/amount.ts';
import { OUTCOMES } from '../../core/status.ts';
import { isInLiveSlot } from '../../core/withdrawal.ts';
import { askLane } from '../../engine/ask-lanes.ts';
import { cancel } from '../../engine/cancel.ts';
import { resolveReview } from '../../engine/review.ts';
import { amount, name, note, text, withNote } from '../fields.ts';
import { Problem, problemIn, refusal } from '../problem.ts';
import { ok, type Route, route } from '../route.ts';
import { showWithdrawal, withdrawalSchema } from '../views/withdrawal.ts';
import { byId, withdrawalIn } from './read-withdrawals.ts';

const tag = 'Withdrawals';

const NOT_IN_SLOT = { code: 'not_replaceable', message: 'It is not signed yet, or has ended' };

function ceilingOf(maxNetworkFee: string | undefined, decimals: number): string | null {
  if (maxNetworkFee === undefined) return null;
  const units = parseUnits(maxNetworkFee, decimals);
  if (units) return units.toString();
  const rule = `above zero, with at most ${decimals} decimals`;
  throw new Problem(400, 'invalid_amount', `maxNetworkFee must be a decimal string ${rule}`);
}

function replacing(type: 'boost' | 'drop', summary: string, description: string): Route {
  return route({
    method: 'post',
    path: `/v1/withdrawals/{id}/${type}`,
    operationId: `${type}Withdrawal`,
    tag,
    summary,
    description,
    access: ['operator'],
    params: byId,
    body: withNote.extend({
      maxNetworkFee: amount.optional().meta({ description: "In place of the chain's ceiling." }),
    }),
    replies: {
      202: { description: 'The replacement is stored', schema: withdrawalSchema },
      409: 'It is not in a slot, is already in a block, or cannot be replaced under the ceiling',
    },
    async handle(call) {
      const { context } = call.services;
      const withdrawal = await withdrawalIn(call);
      const { id: withdrawalId, laneId } = withdrawal;
      const chain = context.chains.get(withdrawal.chain);
      if (!isInLiveSlot(withdrawal) || laneId === null || !chain) return refusal(NOT_IN_SLOT);
      const answer = await askLane(context, laneId, {
        type,
        withdrawalId,
        ceilingUnits: ceilingOf(call.body.maxNetworkFee, chain.settings.coin.decimals),
        actor: call.caller.name,
        note: call.body.note ?? null,
      });
      return (
        problemIn(answer) ?? {
          status: 202,
          body: await showWithdrawal(call, await withdrawalIn(call)),
        }
      );
    },
  });
}

export const steerWithdrawalRoutes = [
  route({
    method: 'post',
    path: '/v1/withdrawals/{id}/cancel',
    operationId: 'cancelWithdrawal',
    tag,
    summary: 'Cancel before it is signed',
    description: 'Only an operator can cancel a refund, a top-up or a sweep.',
    access: ['service', 'operator'],
    params: byId,
    body: withNote,
    replies: {
      200: { description: 'Cancelled, and the hold released', schema: withdrawalSchema },
      409: '`not_cancellable`: it is signed, has ended, or is under review',
    },
    async handle(call) {
      const { id, kind } = await withdrawalIn(call);
      if (kind !== 'user' && !call.caller.roles.includes('operator')) {
        throw new Problem(403, 'forbidden', `Cancelling a ${kind} needs the role operator`);
      }
      const signoff = { actor: call.caller.name, note: call.body.note ?? null };
      const result = await cancel(call.services.context, id, signoff);
      if ('refused' in result) return refusal(result.refused);
      return ok(await showWithdrawal(call, result.withdrawal));
    },
  }),

  replacing('boost', 'Replace with a higher fee', 'The nonce, recipient and amount stay the same.'),

  replacing(
    'drop',
    'Replace with a transaction that pays nobody',
    'The hold is released only once the drop is final, because the payment can win until then.',
  ),

  route({
    method: 'post',
    path: '/v1/withdrawals/{id}/resolve',
    operationId: 'resolveWithdrawal',
    tag,
    summary: 'Decide one that is in NEEDS_REVIEW',
    description:
      'Sluice looks again first. What it cannot verify takes two approvers. The outcome `pending` returns an unsigned withdrawal to the queue.',
    access: ['approver'],
    params: byId,
    body: z.strictObject({
      reviewId: name,
      outcome: z.enum(OUTCOMES),
      txHash: text(256).optional(),
      note,
    }),
    replies: {
      200: { description: 'Decided, or waiting for another approver', schema: withdrawalSchema },
      409: '`proof_required`, `review_changed` or `contradicts_chain`',
    },
    async handle(call) {
      const { id: withdrawalId } = await withdrawalIn(call);
      const { txHash = null, ...view } = call.body;
      const resolution = { ...view, txHash, withdrawalId, actor: call.caller.name };
      const answer = await resolveReview(call.services.context, resolution);
      return problemIn(answer) ?? ok(await showWithdrawal(call, await withdrawalIn(call)));
    },
  }),
];
