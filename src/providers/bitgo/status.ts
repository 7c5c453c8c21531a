import type { RecordState } from '../record.ts';
import type { ApprovalReply, TransferReply } from './replies.ts';

const REJECTED: RecordState = {
  stage: 'stopped',
  cause: 'rejected',
  reason: { code: 'provider_rejected', message: 'The withdrawal was rejected at BitGo' },
};

const AWAITING: RecordState = {
  stage: 'awaiting-approval',
  reason: { code: 'provider_approval', message: 'It awaits approval or signing at BitGo' },
};

export function approvalState({ state }: ApprovalReply): RecordState {
  if (state === 'rejected') return REJECTED;
  // Waiting for a person never turns stuck, so a state that is not known must not pass for that.
  return /^(pending|awaiting)/.test(state) ? AWAITING : { stage: 'queued' };
}

/** `needed` is how many confirmations complete it. */
export function transferState(
  { state, txid, confirmations }: TransferReply,
  needed: number,
): RecordState {
  const failed: RecordState = {
    stage: 'failed',
    reason: { code: 'provider_failed', message: `BitGo reports the transfer as ${state}` },
  };
  switch (state) {
    case 'initialized':
    case 'pendingApproval':
      return AWAITING;
    case 'confirmed':
      return { stage: (confirmations ?? 0) >= needed ? 'completed' : 'broadcast' };
    case 'rejected':
      // With a hash it was signed in full, and those bytes may be anywhere.
      return txid ? failed : REJECTED;
    case 'failed':
    case 'replaced':
    case 'removed':
    case 'deleted':
    case 'reversed':
      return failed;
    default:
      return { stage: txid ? 'broadcast' : 'queued' };
  }
}
