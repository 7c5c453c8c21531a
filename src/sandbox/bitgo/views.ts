import { awaitsApproval, type Enterprise } from './enterprise.ts';
import {
  ENTERPRISE_ID,
  heightOf,
  maxFee,
  owns,
  type Transfer,
  USER_ID,
  type Wallet,
} from './model.ts';
import type { Quirks } from './quirks.ts';

const OPENED_AT = new Date().toISOString();

/** Whether the transfer routes show it. */
export function hasTransfer({ approval }: Transfer, quirks: Quirks): boolean {
  return quirks.transferBeforeApproval || !approval || approval.state === 'approved';
}

export function transferView(transfer: Transfer, quirks: Quirks): object {
  const { memoIn, replacementIds } = quirks;
  const { wallet, coin, units, memo, inclusion, type } = transfer;
  const { network } = wallet;
  const fee = inclusion?.fee ?? maxFee(transfer.fees);
  const moved = inclusion?.succeeded === false ? 0n : units;
  const spent = moved + (coin === network.coin && !network.contractWallets ? fee : 0n);
  const entry = (address: string, value: bigint): object => ({
    address,
    valueString: String(value),
    ...(owns(wallet, address) && { wallet: wallet.id }),
    ...(coin !== network.coin && { token: coin }),
  });
  const credit = {
    ...entry(transfer.to, moved),
    ...(memoIn === 'address' && { address: withMemo(transfer) }),
    ...(memoIn === 'entry' && memo !== null && { memo }),
  };
  const value = (owns(wallet, transfer.to) ? moved : 0n) - (type === 'send' ? spent : 0n);
  const createdTime = new Date(transfer.createdAt).toISOString();
  return {
    id: transfer.id,
    coin,
    wallet: wallet.id,
    type,
    state: transfer.state,
    // The spec requires it, even of a transfer that is not signed yet.
    txid: transfer.txid ?? '',
    sequenceId: transfer.sequenceId ?? undefined,
    pendingApproval: quirks.transferNamesApproval ? transfer.approval?.id : undefined,
    height: heightOf(transfer),
    confirmations: inclusion?.confirmations ?? 0,
    valueString: String(value),
    intendedValueString: String(type === 'send' ? -units : units),
    feeString: String(fee),
    payGoFeeString: '0',
    entries: [entry(transfer.from, -spent), credit],
    coinSpecific: memoIn === 'coinSpecific' && memo !== null ? memoField(transfer) : {},
    replaces: transfer.replaces ? [transfer.replaces[replacementIds]] : undefined,
    replacedBy: transfer.replacedBy ? [transfer.replacedBy[replacementIds]] : undefined,
    consolidateId: transfer.consolidateId ?? undefined,
    riskIndicators: transfer.riskIndicators.length > 0 ? transfer.riskIndicators : undefined,
    ...{ enterprise: ENTERPRISE_ID, usd: 0, usdRate: 0, tags: [wallet.id], comment: '' },
    history: [{ date: createdTime, action: 'created' }],
    createdTime,
    date: new Date(transfer.updatedAt).toISOString(),
  };
}

export function approvalView(transfer: Transfer): object {
  const { wallet, coin, units, memo, sequenceId } = transfer;
  const tagged = usesTags(wallet);
  const recipients = [
    { address: tagged ? withMemo(transfer) : transfer.to, amount: String(units) },
  ];
  const buildParams = {
    recipients,
    sequenceId: sequenceId ?? undefined,
    ...(!tagged && memo !== null && memoField(transfer)),
  };
  return {
    ...transfer.approval,
    coin,
    wallet: wallet.id,
    createDate: new Date(transfer.createdAt).toISOString(),
    ...{ enterprise: ENTERPRISE_ID, creator: USER_ID, scope: 'wallet', approvalsRequired: 1 },
    info: {
      type: 'transactionRequest',
      transactionRequest: { buildParams, recipients, sourceWallet: wallet.id },
    },
  };
}

export async function walletView(
  enterprise: Enterprise,
  wallet: Wallet,
  { coin, allTokens }: { coin: string; allTokens: boolean },
): Promise<object> {
  const { id, type, multisigType, network, permissions, frozenUntil } = wallet;
  const balances = async (of: string): Promise<object> => {
    const confirmed = String(await enterprise.confirmed(wallet, of));
    const spendableBalanceString = String(await enterprise.spendable(wallet, of));
    return { balanceString: confirmed, confirmedBalanceString: confirmed, spendableBalanceString };
  };
  const listed = allTokens && enterprise.quirks.listsTokens;
  const tokens: Record<string, object> = {};
  for (const token of listed ? Object.values(network.refs) : []) {
    if (token !== network.coin) tokens[token] = await balances(token);
  }
  const open = enterprise.transfers.filter((one) => one.wallet === wallet && awaitsApproval(one));
  return {
    ...{ id, coin, type, multisigType, keys: [wallet.keychain.id], enterprise: ENTERPRISE_ID },
    ...{ label: `${type} ${network.coin}`, startDate: OPENED_AT, isCold: type === 'cold' },
    ...{ approvalsRequired: 1, allowBackupKeySigning: false, deleted: false },
    ...{ disableTransactionNotifications: false, hasLargeNumberOfAddresses: false },
    ...(await balances(coin)),
    ...(listed && { tokens }),
    users: [{ user: USER_ID, permissions }],
    freeze: frozenUntil === null ? {} : { expires: new Date(frozenUntil).toISOString() },
    coinSpecific: coinSpecificOf(wallet),
    ...(enterprise.quirks.walletListsApprovals && { pendingApprovals: open.map(approvalView) }),
  };
}

function coinSpecificOf({ network, address }: Wallet): object {
  if (network.coin.includes('btc')) return {};
  const initialised = { pendingChainInitialization: false, creationFailure: [] };
  if (!network.contractWallets) return { ...initialised, rootAddress: address, lastMemoId: '0' };
  return {
    ...initialised,
    ...{ baseAddress: address, feeAddress: network.gasTank?.toLowerCase(), walletVersion: 1 },
    ...{ gasPriceTier: 'standard', tokenFlushThresholds: {}, pendingDeployment: false },
    ...{ deployForwardersManually: false, flushForwardersManually: false },
    ...{ enableMMI: false, enableNFT: false },
  };
}

export function usesTags({ network }: Wallet): boolean {
  return network.coin.endsWith('xrp');
}

function withMemo({ wallet, to, memo }: Transfer): string {
  if (memo === null) return to;
  return `${to}?${usesTags(wallet) ? 'dt' : 'memoId'}=${encodeURIComponent(memo)}`;
}

function memoField({ wallet, memo }: Transfer): object {
  return usesTags(wallet) ? { destinationTag: Number(memo) } : { memo: { value: memo } };
}
