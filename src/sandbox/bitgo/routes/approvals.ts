import type { Scope } from '../access-token.ts';
import { ApiError, type Transfer } from '../model.ts';
import { read, resolution } from '../requests.ts';
import { approvalView, hasTransfer, transferView } from '../views.ts';
import { type Answer, type Call, found, notFound, pageOf, type Route } from './route.ts';

const LISTED_BY_DEFAULT = ['awaitingSignature', 'pending', 'pendingFinalApproval'];
const STATES = [
  ...LISTED_BY_DEFAULT,
  'pendingCustodianApproval',
  'pendingVideoApproval',
  'pendingIdVerification',
  'pendingLivenessVerification',
  'pendingManualTrustReview',
  'pendingManualSupportReview',
  'pendingVideoApprovalFromSupport',
  'processing',
  'approved',
  'rejected',
];

export const approvalRoutes: Route[] = [
  { method: 'GET', path: '/pendingapprovals', answer: list },
  {
    method: 'GET',
    path: '/pendingapprovals/:id',
    answer: (call) => [200, approvalView(subjectOf(call, 'wallet_view'))],
  },
  {
    method: 'GET',
    path: '/pendingapprovals/:id/transfer',
    answer(call) {
      const { quirks } = call.enterprise;
      const transfer = subjectOf(call, 'wallet_view');
      if (!hasTransfer(transfer, quirks)) throw notFound();
      const view = transferView(transfer, quirks);
      return [200, quirks.approvalTransfer === 'wrapped' ? { transfer: view } : view];
    },
  },
  {
    method: 'PUT',
    path: '/pendingapprovals/:id',
    async answer(call) {
      const transfer = subjectOf(call, 'pending_approval_update');
      if (read(resolution, call.body).state === 'approved') {
        throw new ApiError(403, 'Forbidden', 'its creator cannot approve a request');
      }
      await call.enterprise.resolve(transfer, 'rejected');
      return [200, approvalView(transfer)];
    },
  },
];

/** The transfer that the path's approval is about. */
function subjectOf({ enterprise, token, params }: Call, scope: Scope): Transfer {
  const transfer = found(
    enterprise.transfers.find(({ approval }) => approval && approval.id === params.id),
    enterprise.quirks.notFoundStatus,
  );
  token.requireScope(scope, transfer.wallet);
  return transfer;
}

function list(call: Call): Answer {
  const { enterprise, token, query } = call;
  const wallet = enterprise.wallets.get(query.get('walletId') ?? '');
  token.requireScope('wallet_view', wallet);
  const states = query.has('state') ? query.getAll('state') : LISTED_BY_DEFAULT;
  if (states.some((state) => !STATES.includes(state))) {
    throw new ApiError(400, 'Invalid', 'invalid state');
  }
  const prevId = query.get('prevId');
  const matches = enterprise.transfers
    .flatMap((transfer) => (transfer.approval ? [{ ...transfer.approval, transfer }] : []))
    .filter(({ transfer }) => !query.has('walletId') || transfer.wallet === wallet)
    .filter(({ id, state }) => states.includes(state) && (prevId === null || id < prevId))
    .reverse();
  const { page, ...next } = pageOf(matches, ({ id }) => id, call);
  return [200, { pendingApprovals: page.map(({ transfer }) => approvalView(transfer)), ...next }];
}
