import type { Reason } from '../../../core/errors.ts';
import type { ProviderRecord, RecordState } from '../../record.ts';
import type { Coins } from '../assets.ts';
import type { TransferReply } from '../replies.ts';
import { transferIn } from './intents.ts';
import type { TxRequest } from './replies.ts';

const SIGNED_STATES = ['signed', 'held', 'delivered', 'rejected'];
const ENDED_TRANSFER_STATES = ['failed', 'rejected', 'removed', 'replaced', 'deleted'];
const SWEEP_INTENTS = ['consolidate', 'consolidateToken'];
const OWN_CANCEL = /^Sluice \((provider_declined|wallet_refused)\): ([ -~]{1,200})$/;

const AWAITING: RecordState = {
  stage: 'awaiting-approval',
  reason: { code: 'provider_approval', message: 'It awaits approval or signing at BitGo' },
};

/**
 * How far a request's signature has got. From `shares-given` on, BitGo can make the signature by
 * itself, so that transaction must not be rebuilt, and a cancel no longer proves anything.
 */
export function signatureProgressOf({
  state: requestState,
  transactions: [transaction],
}: TxRequest): 'unsigned' | 'shares-given' | 'invalid' | 'signed' {
  if (!transaction) return 'unsigned';
  const { state, signatureShares } = transaction;
  if (state === 'invalidSignature') return 'invalid';
  // An approver's rejection may mark the transaction too, and it comes before any signing.
  const vetoed = state === 'rejected' && ['rejected', 'canceled'].includes(requestState);
  if (SIGNED_STATES.includes(state) && !vetoed) return 'signed';

  const given = signatureShares.filter(({ from }) => from !== 'bitgo').map(({ share }) => share);
  // MPCv2 names its rounds. The older protocol has two shares, in plain hex.
  const last =
    given.some((share) => share.includes('"round3Input"')) ||
    given.filter((share) => !share.startsWith('{')).length >= 2;
  return last || state === 'readyToCombineShares' ? 'shares-given' : 'unsigned';
}

/** Whether BitGo has put it in its send queue, from where its transfer tells the rest. */
export function isDelivered({ state }: TxRequest): boolean {
  return state === 'delivered' || state === 'signed';
}

/** Stored at BitGo with a cancel of Sluice's own, so that any process knows to try again. */
export function cancellationReason({ code, message }: Reason): string {
  return `Sluice (${code}): ${message}`;
}

export function requestRecord(
  coins: Coins,
  request: TxRequest,
  context: { hot: boolean; transfer: TransferReply | undefined },
): ProviderRecord {
  const { intent, idempotencyKey } = request;
  const txHash = context.transfer?.txid || request.transactions[0]?.txHash || null;
  const state = isDelivered(request)
    ? deliveredState(request, context.transfer, txHash)
    : undeliveredState(request, context.hot, txHash);
  const toBeSigned =
    state.stage.startsWith('awaiting-') && signatureProgressOf(request) !== 'signed';
  return {
    ...state,
    id: request.txRequestId,
    key: intent.sequenceId ?? idempotencyKey ?? null,
    // BitGo promises that an idempotency key is used once, and says less of a sequence id.
    keyReusable: !idempotencyKey,
    status: context.transfer?.state ?? request.state,
    // On some chains the hash is known before signing, and a rebuild would change it.
    txHash: toBeSigned ? null : txHash,
    nonce: null,
    replaces: (intent.intentType === 'acceleration' && intent.txid) || null,
    transfer: transferIn(coins, intent),
    networkFee: context.transfer?.feeString ?? null,
    // One with a key may be a collection that a restored database has forgotten.
    ...(SWEEP_INTENTS.includes(intent.intentType) && !idempotencyKey && { sweep: true }),
    createdAt: request.createdDate,
  };
}

function undeliveredState(request: TxRequest, hot: boolean, txHash: string | null): RecordState {
  const signing = signatureProgressOf(request);
  switch (request.state) {
    case 'initialized':
    case 'pendingApproval':
      return AWAITING;
    case 'pendingDelivery':
      // One that is signed and still here is held by BitGo's circuit breaker.
      return hot && signing !== 'signed' ? { stage: 'awaiting-signature' } : AWAITING;
    case 'canceled':
    case 'rejected':
      if (!txHash && (signing === 'unsigned' || signing === 'invalid'))
        return stoppedState(request);
      return failed(`BitGo reports the request as ${request.state}, though it was signed`);
    case 'failed':
      return failed('BitGo reports the request as failed');
    default:
      return { stage: 'queued' };
  }
}

function stoppedState({ state, cancelReason }: TxRequest): RecordState {
  if (state === 'rejected') {
    const reason = { code: 'provider_rejected', message: 'The withdrawal was rejected at BitGo' };
    return { stage: 'stopped', cause: 'rejected', reason };
  }
  const [, code, message] = OWN_CANCEL.exec(cancelReason ?? '') ?? [];
  if (code && message) return { stage: 'stopped', cause: 'lapsed', reason: { code, message } };
  const reason = { code: 'cancelled', message: 'It was cancelled at BitGo before it was signed' };
  return { stage: 'stopped', cause: 'cancelled', reason };
}

function deliveredState(
  { transactions: [transaction] }: TxRequest,
  transfer: TransferReply | undefined,
  txHash: string | null,
): RecordState {
  if (transfer?.state === 'confirmed') return { stage: 'completed' };
  if (transfer && ENDED_TRANSFER_STATES.includes(transfer.state)) {
    return failed(`BitGo reports the transfer as ${transfer.state}`);
  }
  if (transaction?.state === 'rejected') return failed('BitGo refused to send what was signed');
  return { stage: txHash ? 'broadcast' : 'queued' };
}

function failed(message: string): RecordState {
  return { stage: 'failed', reason: { code: 'provider_failed', message } };
}
