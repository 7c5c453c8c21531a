import { awaitsApproval, type Enterprise } from './enterprise.ts';
import { maxFee, type Quirks, type Transfer, type Wallet } from './model.ts';

const UNCONFIRMED_HEIGHT = 999_999_999;

/** Whether the transfer routes show it. */
export function isListed({ approval }: Transfer, quirks: Quirks): boolean {
  return quirks.transferBeforeApproval || !approval || approval.state === 'approved';
}

export function transferView(transfer: Transfer, { memoIn }: Quirks): object {
  const { wallet, coin, units, memo, inclusion, type } = transfer;
  const { network } = wallet;
  const fee = inclusion?.fee ?? maxFee(transfer.fees);
  const moved = inclusion?.succeeded === false ? 0n : units;
  const spent = moved + (coin === network.coin && !network.contractWallets ? fee : 0n);
  const entry = (address: string, value: bigint, own: boolean): object => ({
    address,
    valueString: String(value),
    ...(own && { wallet: wallet.id }),
    ...(coin !== network.coin && { token: coin }),
  });
  const credit = {
    ...entry(memoIn === 'address' ? withMemo(transfer) : transfer.to, moved, type === 'receive'),
    ...(memoIn === 'entry' && memo !== null && { memo }),
  };
  return {
    id: transfer.id,
    coin,
    wallet: wallet.id,
    type,
    state: transfer.state,
    txid: transfer.txid ?? undefined,
    sequenceId: transfer.sequenceId ?? undefined,
    pendingApproval: transfer.approval?.id,
    height: inclusion?.height ?? UNCONFIRMED_HEIGHT,
    confirmations: inclusion?.confirmations ?? 0,
    valueString: String(type === 'send' ? -spent : moved),
    intendedValueString: String(type === 'send' ? -units : units),
    feeString: String(fee),
    payGoFeeString: '0',
    entries: [entry(transfer.from, -spent, type === 'send'), credit],
    coinSpecific: memoIn === 'coinSpecific' && memo !== null ? memoField(transfer) : {},
    replaces: transfer.replaces ? [transfer.replaces.id] : undefined,
    replacedBy: transfer.replacedBy ? [transfer.replacedBy.id] : undefined,
    createdTime: new Date(transfer.createdAt).toISOString(),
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
    approvalsRequired: 1,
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
  const { id, type, multisigType, network, address } = wallet;
  const balances = async (of: string): Promise<object> => {
    const confirmed = String(await network.balance(address, of));
    const spendableBalanceString = String(await enterprise.spendable(wallet, of));
    return { balanceString: confirmed, confirmedBalanceString: confirmed, spendableBalanceString };
  };
  const listed = allTokens && enterprise.quirks.listsTokens;
  const tokens: Record<string, object> = {};
  for (const token of listed ? Object.values(network.refs) : []) {
    if (token !== network.coin) tokens[token] = await balances(token);
  }
  const root = network.contractWallets ? { baseAddress: address } : { rootAddress: address };
  return {
    ...{ id, coin, type, multisigType, keys: [wallet.keychain.id] },
    ...(await balances(coin)),
    ...(listed && { tokens }),
    coinSpecific: network.coin.includes('btc') ? {} : root,
    pendingApprovals: enterprise.transfers
      .filter((transfer) => transfer.wallet === wallet && awaitsApproval(transfer))
      .map(approvalView),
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
