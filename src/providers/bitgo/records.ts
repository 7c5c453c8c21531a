import type { Transfer } from '../../core/payment.ts';
import type { ProviderRecord, Standing } from '../record.ts';
import type { Coins } from './coins.ts';
import type { ApprovalReply, TransferReply } from './replies.ts';

/** Approvals and transfers have ids of the same form, so an approval's is marked. */
const APPROVAL = 'approval:';

export function approvalRecordId(approvalId: string): string {
  return APPROVAL + approvalId;
}

export function approvalIdIn(recordId: string | null | undefined): string | undefined {
  return recordId?.startsWith(APPROVAL) ? recordId.slice(APPROVAL.length) : undefined;
}

const REJECTED: Standing = {
  stage: 'stopped',
  cause: 'rejected',
  reason: { code: 'provider_rejected', message: 'The withdrawal was rejected at BitGo' },
};

const AWAITING: Standing = {
  stage: 'awaiting-approval',
  reason: { code: 'provider_approval', message: 'It awaits approval or signing at BitGo' },
};

export function transferRecord(coins: Coins, ref: string, reply: TransferReply): ProviderRecord {
  const credits = creditsOf(coins, reply);
  const external = credits.filter(({ wallet }) => wallet !== ref);
  const [paid, ...others] = external.length > 0 ? external : credits;
  const fee = (reply.feeString ?? 0n) + (reply.payGoFeeString ?? 0n);
  return {
    ...standingOf(reply, coins.confirmations),
    id: reply.id,
    ...(reply.pendingApproval && { formerId: approvalRecordId(reply.pendingApproval) }),
    ...(reply.state === 'replaced' && { replacedBy: reply.replacedBy?.at(-1) }),
    key: reply.sequenceId ?? null,
    keyReusable: true,
    status: reply.state,
    txHash: reply.txid || null,
    nonce: null,
    replaces: reply.replaces?.at(-1) ?? null,
    // The wallet is named in the request's path, and may pay from any of its addresses.
    transfer: paid && others.length === 0 ? { ...paid.transfer, from: null } : null,
    networkFee: coins.contractWallets ? 0n : fee,
    createdAt: reply.createdTime ?? reply.date,
  };
}

/** A withdrawal that has no transfer yet. */
export function approvalRecord(coins: Coins, reply: ApprovalReply): ProviderRecord {
  const { sequenceId, recipients = [], memo } = reply.info.transactionRequest?.buildParams ?? {};
  const [recipient, ...others] = recipients;
  let transfer: Transfer | null = null;
  if (recipient && others.length === 0 && reply.coin) {
    const shown = coins.read(recipient.address, memo);
    const contract = coins.contractOf(reply.coin);
    transfer = {
      from: null,
      to: shown.address,
      contract,
      units: recipient.amount,
      memo: shown.memo,
    };
  }
  const queued = reply.state === 'approved' || reply.state === 'processing';
  return {
    ...(reply.state === 'rejected' ? REJECTED : queued ? { stage: 'queued' } : AWAITING),
    id: approvalRecordId(reply.id),
    key: sequenceId ?? null,
    keyReusable: true,
    status: reply.state,
    txHash: null,
    nonce: null,
    replaces: null,
    transfer,
    networkFee: null,
    createdAt: reply.createDate,
  };
}

/** What each address gained, leaving out change and fees. `wallet` is set on BitGo's own. */
export function creditsOf(
  coins: Coins,
  { entries, coin, coinSpecific }: TransferReply,
): { wallet: string | null; transfer: Transfer }[] {
  const moved = entries.filter((entry) => !(entry.failed || entry.isFee || entry.isPayGo));
  return moved
    .filter((entry) => entry.valueString > 0n && !entry.isChange)
    .map((entry) => {
      const id = entry.token ?? coin;
      const payers = moved.filter((one) => one.valueString < 0n && (one.token ?? coin) === id);
      const [from = null, ...more] = new Set(payers.map((one) => coins.read(one.address).address));
      const otherMemo = entry.memo ?? coinSpecific?.destinationTag ?? coinSpecific?.memo;
      const { address: to, memo } = coins.read(entry.address, otherMemo);
      const value = { contract: coins.contractOf(id), units: entry.valueString };
      const transfer = { from: more.length > 0 ? null : from, to, ...value, memo };
      return { wallet: entry.wallet ?? null, transfer };
    });
}

function standingOf({ state, txid, confirmations }: TransferReply, needed: number): Standing {
  const failed: Standing = {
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
      return failed;
    default:
      return { stage: txid ? 'broadcast' : 'queued' };
  }
}
