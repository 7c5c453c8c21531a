import { z } from 'zod';
import { parseUnits } from '../../core/amount.ts';
import { OUTCOMES } from '../../core/status.ts';
import { amount, confidentialNote, name, note, text, withNote } from '../../http/fields.ts';
import { Problem, refusalReply } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import type { Route } from '../../http/route.ts';
import { resolveReview } from '../../payments/actions/review.ts';
import { sendCommand } from '../../payments/actions/send-command.ts';
import { isInLiveSlot } from '../../payments/rules/withdrawal.ts';
import { replyIfNotDone } from '../../payments/views/answer.ts';
import { cancel } from '../actions/cancel.ts';
import { ROLES_FOR, rolesFor } from '../rules/possible-actions.ts';
import { route, type WithdrawalServices } from '../services.ts';
import { showWithdrawal, withdrawalSchema } from '../views.ts';
import { scopesInPath, withdrawalInPath, withdrawalParams } from './read.ts';

const tag = 'Withdrawals';

const NOT_IN_SLOT = { code: 'not_replaceable', message: 'It is not signed yet, or has ended' };

function ceilingOf(maxNetworkFee: string | undefined, decimals: number): string | null {
  if (maxNetworkFee === undefined) return null;
  const units = parseUnits(maxNetworkFee, decimals);
  if (units) return units.toString();
  const rule = `above zero, with at most ${decimals} decimals`;
  throw new Problem(400, 'invalid_amount', `maxNetworkFee must be a decimal string ${rule}`);
}

function replaceRoute(
  type: 'boost' | 'drop',
  summary: string,
  description: string,
): Route<WithdrawalServices> {
  return route({
    method: 'post',
    path: `/v1/withdrawals/{id}/${type}`,
    operationId: `${type}Withdrawal`,
    tag,
    summary,
    description,
    access: ROLES_FOR[type],
    params: withdrawalParams,
    scopes: scopesInPath,
    body: withNote.extend({
      maxNetworkFee: amount.optional().meta({ description: "In place of the chain's ceiling." }),
    }),
    replies: {
      202: { description: 'The replacement is stored', schema: withdrawalSchema },
      409: 'It is not in a slot, is already in a block, or cannot be replaced under the ceiling',
    },
    async handle(call) {
      const { context } = call.services;
      const withdrawal = await withdrawalInPath(call);
      const { id: withdrawalId, laneId } = withdrawal;
      const chain = context.chains.get(withdrawal.chain);
      if (!isInLiveSlot(withdrawal) || laneId === null || !chain) return refusalReply(NOT_IN_SLOT);
      const answer = await sendCommand(context, laneId, {
        type,
        withdrawalId,
        ceilingUnits: ceilingOf(call.body.maxNetworkFee, chain.settings.coin.decimals),
        actor: call.caller.name,
        note: call.body.note ?? null,
      });
      return (
        replyIfNotDone(answer) ?? {
          status: 202,
          body: await showWithdrawal(call, await withdrawalInPath(call)),
        }
      );
    },
  });
}

export const interveneRoutes = [
  route({
    method: 'post',
    path: '/v1/withdrawals/{id}/cancel',
    operationId: 'cancelWithdrawal',
    tag,
    summary: 'Cancel before it is signed',
    description: 'Only an operator can cancel a refund, a top-up or a sweep.',
    access: ROLES_FOR.cancel,
    params: withdrawalParams,
    scopes: scopesInPath,
    body: withNote,
    replies: {
      200: { description: 'Cancelled, and the hold released', schema: withdrawalSchema },
      409: '`not_cancellable`: it is signed, has ended, or is under review',
    },
    async handle(call) {
      const { id, kind } = await withdrawalInPath(call);
      if (!rolesFor('cancel', kind).some((role) => call.caller.roles.includes(role))) {
        throw new Problem(403, 'forbidden', `Cancelling a ${kind} needs the role operator`);
      }
      const signoff = { actor: call.caller.name, note: call.body.note ?? null };
      const result = await cancel(call.services.context, id, signoff);
      if ('refused' in result) return refusalReply(result.refused);
      return ok(await showWithdrawal(call, result.withdrawal));
    },
  }),

  replaceRoute(
    'boost',
    'Replace with a higher fee',
    'The nonce, recipient and amount stay the same.',
  ),

  replaceRoute(
    'drop',
    'Replace with a transaction that pays nobody',
    'The hold is released only once the drop is final, because the payment can win until then. The others in its batch go back to the queue.',
  ),

  route({
    method: 'post',
    path: '/v1/withdrawals/{id}/resolve',
    operationId: 'resolveWithdrawal',
    tag,
    summary: 'Decide one that is in NEEDS_REVIEW',
    description:
      'Sluice looks again first. What it cannot verify takes two approvers. The outcome `pending` returns an unsigned withdrawal to the queue.',
    access: ROLES_FOR.resolve,
    params: withdrawalParams,
    scopes: scopesInPath,
    body: z.strictObject({
      reviewId: name,
      outcome: z.enum(OUTCOMES),
      txHash: text(256).optional(),
      note,
      confidentialNote,
    }),
    replies: {
      200: { description: 'Decided, or waiting for another approver', schema: withdrawalSchema },
      409: '`proof_required`, `review_changed`, `contradicts_chain` or `transfer_taken`',
    },
    async handle(call) {
      const { id: withdrawalId } = await withdrawalInPath(call);
      const { txHash = null, ...view } = call.body;
      const resolution = { ...view, txHash, withdrawalId, actor: call.caller.name };
      const answer = await resolveReview(call.services.context, resolution);
      return replyIfNotDone(answer) ?? ok(await showWithdrawal(call, await withdrawalInPath(call)));
    },
  }),
];
