import type { z } from 'zod';
import { fitsDecimals, parseAmount } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import type { Context } from '../../db/context.ts';
import { showDecision } from '../../http/decision.ts';
import { amount, name, requestId, text, withNote } from '../../http/fields.ts';
import { invalidRequest } from '../../http/input.ts';
import { notFound, Problem } from '../../http/problem.ts';
import { sendCommand } from '../../payments/actions/send-command.ts';
import { findLaneByLabel } from '../../payments/queries/lanes.ts';
import { findWithdrawal } from '../../payments/queries/withdrawals.ts';
import type { Answer } from '../../payments/rules/command.ts';
import type { Withdrawal } from '../../payments/rules/withdrawal.ts';
import { replyIfNotDone } from '../../payments/views/answer.ts';
import { route } from '../../withdrawals/services.ts';
import { showWithdrawal, withdrawalSchema } from '../../withdrawals/views.ts';
import type { TransferCommand } from '../actions/transfer.ts';
import { COLD, transferId } from '../rules.ts';

const request = withNote.extend({
  requestId,
  from: text(256).meta({ description: 'A lane.', example: 'ethereum:hot-1' }),
  to: text(256).meta({
    description: "Another lane of that chain, or `cold` for the first's cold address.",
  }),
  asset: name,
  amount,
});

type Request = z.output<typeof request>;

export const transferRoute = route({
  method: 'post',
  path: '/v1/transfers',
  operationId: 'createTransfer',
  tag: 'Chains and lanes',
  summary: 'Move an amount from a hot wallet to another, or to its cold address',
  description: 'It is a withdrawal of kind `rebalance` or `skim`. Pauses and freezes hold it back.',
  access: ['operator'],
  body: request,
  replies: {
    200: { description: 'Accepted before, and shown as it is now', schema: withdrawalSchema },
    201: { description: 'New', schema: withdrawalSchema },
    404: 'An unknown lane',
    409: '`request_id_conflict`, or with nothing stored `insufficient_liquidity`, `no_cold_address` or `lane_paused`',
  },
  async handle(call) {
    const { context } = call.services;
    const id = transferId(context.namespace, call.body.requestId);
    const earlier = await findWithdrawal(context.database, id);
    const problem = !earlier && replyIfNotDone(await order(context, call.body, call.caller.name));
    if (problem) return problem;

    const stored = earlier ?? (await findWithdrawal(context.database, id));
    invariant(stored, 'a transfer that was accepted is stored');
    const result = !isSame(stored, call.body) ? 'conflict' : earlier ? 'repeated' : 'created';
    const record = await showWithdrawal(call, stored);
    return showDecision({ result, record }, 'withdrawalId', (shown) => shown);
  },
});

function isSame({ metadata, asset, amount }: Withdrawal, asked: Request): boolean {
  const sameRoute = metadata.from === asked.from && metadata.to === asked.to;
  return sameRoute && asset.symbol === asked.asset && amount === parseAmount(asked.amount);
}

async function order(context: Context, asked: Request, actor: string): Promise<Answer> {
  const { requestId, from, to, note = null } = asked;
  const source = await findLaneByLabel(context.database, from);
  if (!source) throw notFound('lane with the id in `from`');
  if (to !== COLD) {
    const recipient = await findLaneByLabel(context.database, to);
    if (!recipient) throw notFound('lane with the id in `to`');
    if (recipient.chain !== source.chain || recipient.id === source.id) {
      throw invalidRequest(`to: must be another lane of ${source.chain}, or ${COLD}`);
    }
  }

  const asset = context.chains.get(source.chain)?.settings.assets.get(asked.asset);
  if (!asset) throw new Problem(400, 'unknown_asset', `${source.chain} has no such asset`);
  const amount = parseAmount(asked.amount);
  if (!amount || !fitsDecimals(amount, asset.decimals)) {
    const message = `amount must be a decimal string above zero, with at most ${asset.decimals} decimals`;
    throw new Problem(400, 'invalid_amount', message);
  }
  const terms = { requestId, to, asset: asset.symbol, amount: amount.toString() };
  return sendCommand<TransferCommand>(context, source.id, {
    type: 'transfer',
    ...terms,
    actor,
    note,
  });
}
