import type { Transfer } from '../../core/payment.ts';
import type { ProviderRecord } from '../record.ts';
import type { Coins } from './assets.ts';
import { isConsolidation } from './consolidations.ts';
import type { ApprovalReply, TransferReply } from './replies.ts';
import { approvalState, transferState } from './status.ts';

/** Approvals and transfers have ids of the same form, so an approval's is marked. */
const APPROVAL = 'approval:';

export function approvalRecordId(approvalId: string): string {
  return APPROVAL + approvalId;
}

export function approvalIdIn(recordId: string | null | undefined): string | undefined {
  return recordId?.startsWith(APPROVAL) ? recordId.slice(APPROVAL.length) : undefined;
}

export function transferRecord(coins: Coins, ref: string, reply: TransferReply): ProviderRecord {
  const credits = creditsOf(coins, reply);
  const external = credits.filter(({ wallet }) => wallet !== ref);
  const [paid, ...others] = external.length > 0 ? external : credits;
  const fee = (reply.feeString ?? 0n) + (reply.payGoFeeString ?? 0n);
  return {
    ...transferState(reply, coins.confirmations),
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
    sweep: isConsolidation(ref, reply),
    networkFee: coins.contractWallets ? 0n : fee,
    createdAt: reply.createdTime ?? reply.date,
  };
}

/** A withdrawal that has no transfer yet. */
export function approvalRecord(coins: Coins, reply: ApprovalReply): ProviderRecord {
  const request = reply.info.transactionRequest;
  const { sequenceId, recipients = request?.recipients, memo } = request?.buildParams ?? {};
  const [recipient, ...others] = recipients ?? [];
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
  return {
    ...approvalState(reply),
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
      const [from = null, ...more] = new Set(payers.map((one) => coins.read(one.owner).address));
      const otherMemo = entry.memo ?? coinSpecific?.destinationTag ?? coinSpecific?.memo;
      const { address: to, memo } = coins.read(entry.owner, otherMemo);
      const value = { contract: coins.contractOf(id), units: entry.valueString };
      const transfer = { from: more.length > 0 ? null : from, to, ...value, memo };
      return { wallet: entry.wallet ?? null, transfer };
    });
}
