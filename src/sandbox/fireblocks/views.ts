import { formatUnits } from '../../core/amount.ts';
import type { Account, ListedAsset, Network, Quirks, Transaction } from './model.ts';

type View = Record<string, unknown>;

/**
 * Unset text is an empty string. The spec promises the addresses and the hash only once a
 * transaction has been CONFIRMING.
 */
export function transactionView(transaction: Transaction, quirks: Quirks): View {
  const { id, status, subStatus, source, asset, payment, messages, broadcast, fee } = transaction;
  const { reachedConfirming } = transaction;
  const netAmount = formatUnits(payment?.units ?? 0n, asset.decimals);
  const amount = transaction.gross ? formatUnits(transaction.gross, asset.decimals) : netAmount;
  const nonce = quirks.reportsNonce ? (broadcast?.nonce ?? null) : null;
  return {
    id,
    externalTxId: transaction.externalTxId,
    status,
    subStatus,
    operation: messages ? 'RAW' : 'TRANSFER',
    assetId: asset.id,
    txHash: ((reachedConfirming || quirks.hashWhileBroadcasting) && broadcast?.hash) || '',
    source: peerView(source, 'UNKNOWN'),
    sourceAddress: reachedConfirming ? source.wallet.address : '',
    destination: peerView(transaction.destination, 'ONE_TIME_ADDRESS'),
    destinationAddress: (reachedConfirming && payment?.to) || '',
    destinationTag: payment?.memo ?? '',
    amount: Number(amount),
    amountInfo: { amount, requestedAmount: amount, netAmount },
    note: transaction.note ?? '',
    feeInfo: fee === undefined ? {} : { networkFee: formatUnits(fee, asset.network.coinDecimals) },
    signedBy: broadcast && source.ref !== null ? ['cosigner'] : [],
    ...(nonce !== null && { nonce: `${nonce}` }),
    ...(reachedConfirming && { index: 0 }),
    [quirks.replacedField]: transaction.terms.replaces,
    signedMessages: (messages ?? [])
      .filter(({ fullSig }) => fullSig)
      .map(({ content, fullSig }) => ({ content, signature: { fullSig } })),
    createdAt: transaction.createdAt,
    lastUpdated: transaction.lastUpdated,
    ...transaction.shown,
  };
}

export function assetView({ id, uuid, symbol, decimals, contract, network }: ListedAsset): View {
  return {
    id: uuid,
    legacyId: id,
    blockchainId: network.id,
    displayName: symbol,
    displaySymbol: symbol,
    assetClass: contract ? 'FT' : 'NATIVE',
    onchain: { symbol, name: symbol, decimals, address: contract },
    metadata: { scope: 'GLOBAL', verified: true, deprecated: false },
  };
}

export function blockchainView({ id, local, assets }: Network): View {
  const { family, chainId } = local.config;
  const edwards = ['solana', 'ton', 'sui', 'stellar'].includes(`${family}`);
  return {
    id,
    legacyId: id,
    displayName: id,
    nativeAssetId: assets[0]?.uuid,
    onchain: {
      protocol: `${family}`.toUpperCase(),
      chainId,
      test: true,
      signingAlgo: edwards ? 'EDDSA_ED25519' : 'ECDSA_SECP256K1',
    },
    metadata: { scope: 'GLOBAL', deprecated: false },
  };
}

function peerView(account: Account | undefined, outsider: string): View {
  return account?.ref ? { type: 'VAULT_ACCOUNT', id: account.ref } : { type: outsider, id: '' };
}
