import { z } from 'zod';
import { confidentialNote, destination, note, requestId, text, userId } from '../../http/fields.ts';
import { route } from '../services.ts';
import { requireDeposits, depositSchema as schema, showDeposit, showResult } from '../views.ts';
import { depositIdIn, depositParams } from './deposits.ts';

const tag = 'Deposits';

const ruledOut = z.array(text(256)).max(1000).optional().meta({
  description: 'After `possibly_refunded`: the transactions that you found not to be its refund.',
});

export const decideDepositRoutes = [
  route({
    method: 'post',
    path: '/v1/deposits/{id}/release',
    operationId: 'releaseDeposit',
    tag,
    summary: 'Give a quarantined deposit to its user',
    description:
      "One that screening flagged stays `QUARANTINED` until the policy's `reviewQuorum` of approvers have asked. A report above a threshold takes the quorum of `policy.movements`.",
    access: ['approver'],
    params: depositParams,
    body: z.strictObject({
      note,
      confidentialNote,
      userId: userId.optional().meta({ description: 'Needed if the deposit has no user.' }),
      ruledOut,
    }),
    replies: {
      200: { description: 'Credited, or waiting for more approvers', schema },
      403: '`own_request`: this key reported it',
      404: 'Unknown',
      409: '`not_quarantined`, `refund_in_progress`, `possibly_refunded`, `unknown_user` or `user_conflict`',
    },
    async handle(call) {
      const release = { ...call.body, userId: call.body.userId ?? null, actor: call.caller.name };
      const result = await requireDeposits(call).release(depositIdIn(call.params), release);
      return showResult(result, (deposit) => showDeposit(call, deposit));
    },
  }),

  route({
    method: 'post',
    path: '/v1/deposits/{id}/refund',
    operationId: 'refundDeposit',
    tag,
    summary: 'Send a quarantined deposit to a stated address',
    description:
      'The address is validated now and screened before anything moves. Another refund can be ordered only after this one has failed.',
    access: ['approver'],
    params: depositParams,
    body: z.strictObject({ requestId, destination, note, confidentialNote, ruledOut }),
    replies: {
      200: { description: 'Ordered before, and shown as it is now', schema },
      201: { description: 'Ordered', schema },
      403: '`own_request`: this key reported it',
      404: 'Unknown',
      409: '`not_quarantined`, `refund_in_progress`, `possibly_refunded` or `request_id_conflict`',
    },
    async handle(call) {
      const order = { ...call.body, actor: call.caller.name };
      const result = await requireDeposits(call).refund(depositIdIn(call.params), order);
      return showResult(result, (deposit) => showDeposit(call, deposit));
    },
  }),

  route({
    method: 'post',
    path: '/v1/deposits/{id}/wake',
    operationId: 'wakeDeposit',
    tag,
    summary: 'Make its saga look again now',
    description: 'For a screener that calls back when it has decided. It decides nothing itself.',
    access: ['ledger', 'operator', 'approver'],
    params: depositParams,
    replies: { 200: { description: 'The signal is on its way', schema }, 404: 'Unknown' },
    async handle(call) {
      const result = await requireDeposits(call).wake(depositIdIn(call.params));
      return showResult(result, (deposit) => showDeposit(call, deposit));
    },
  }),
];
