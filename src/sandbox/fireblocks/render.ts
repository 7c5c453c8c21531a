import { formatUnits } from '../../core/amount.ts';
import type { Account, Quirks, Transaction } from './state.ts';

/** A transaction as the API shows it, where unset text is an empty string. */
export function render(transaction: Transaction, quirks: Quirks): Record<string, unknown> {
  const { id, status, subStatus, source, asset, payment, messages, broadcast, fee } = transaction;
  const amount = formatUnits(payment?.units ?? 0n, asset.decimals);
  const nonce = quirks.reportsNonce ? (broadcast?.nonce ?? null) : null;
  return {
    id,
    externalTxId: transaction.externalTxId,
    status,
    subStatus,
    operation: messages ? 'RAW' : 'TRANSFER',
    assetId: asset.id,
    txHash: broadcast?.hash ?? '',
    source: peerOf(source, 'UNKNOWN'),
    sourceAddress: broadcast ? source.wallet.address : '',
    destination: peerOf(transaction.destination, 'ONE_TIME_ADDRESS'),
    destinationAddress: payment?.to ?? '',
    destinationTag: payment?.memo ?? '',
    amount: Number(amount),
    amountInfo: { amount, requestedAmount: amount, netAmount: amount },
    feeInfo: fee === undefined ? {} : { networkFee: formatUnits(fee, asset.network.coinDecimals) },
    signedBy: broadcast ? ['cosigner'] : [],
    ...(nonce !== null && { nonce: `${nonce}` }),
    ...(broadcast && { index: 0 }),
    [quirks.replacedField]: transaction.terms.replaces,
    signedMessages: (messages ?? [])
      .filter(({ fullSig }) => fullSig)
      .map(({ content, fullSig }) => ({ content, signature: { fullSig } })),
    createdAt: transaction.createdAt,
    lastUpdated: transaction.lastUpdated,
    ...transaction.shown,
  };
}

function peerOf(account: Account | undefined, outsider: string): { type: string; id: string } {
  return account?.ref ? { type: 'VAULT_ACCOUNT', id: account.ref } : { type: outsider, id: '' };
}
