import { formatUnits } from '../../core/amount.ts';
import type { Asset } from '../../core/payment.ts';
import { Declined } from '../client.ts';
import * as replies from './replies.ts';
import type { WalletReader } from './wallet-reader.ts';

/** What stands between a wallet of the right kind and its first withdrawal. */
export async function findSetupFaults(reader: WalletReader, now: number): Promise<string[]> {
  const { session } = await reader.api.get(['user', 'session'], replies.session);
  const wallet = await reader.wallet();
  const { assets } = reader.coins.chain.settings;
  return [
    ...permissionFaults(session, wallet, reader.ref),
    ...(session.unlock
      ? [...assets.values()].map((asset) => limitFault(reader, session.unlock, asset))
      : ['The access token is locked: make one with spending limits']),
    walletFault(wallet, now),
    await gasTankFault(reader, wallet),
  ].filter((fault) => fault !== null);
}

function permissionFaults(
  { scope, user }: replies.Session,
  { enterprise, users, multisigType }: replies.WalletReply,
  ref: string,
): (string | null)[] {
  const need = (purpose: string, name: string, ...others: string[]): string | null =>
    scope.some((held) => ['all', name, ...others].includes(held))
      ? null
      : `The access token lacks the scope ${name}, which ${purpose} needs`;
  const wider = ['wallet_spend_enterprise', `wallet_spend_enterprise:${enterprise}`];
  // A user whom the wallet does not list may have a role in the enterprise.
  const permissions = users.find((one) => one.user === user)?.permissions ?? ['spend'];
  return [
    need('paying', `wallet_spend:${ref}`, 'wallet_spend_all', ...wider),
    // An MPC wallet's request is cancelled by its spender, not through its approval.
    multisigType === 'tss' ? null : need('a drop', 'pending_approval_update'),
    permissions.includes('spend') ? null : "The access token's user is no spender on this wallet",
  ];
}

function limitFault(
  { coins }: WalletReader,
  unlock: replies.Session['unlock'],
  asset: Asset,
): string | null {
  const id = coins.idOf(asset);
  const limit = unlock?.spendingLimits[id];
  if (limit) {
    const spent = !limit.maxLimit && limit.txValue >= limit.txValueLimit;
    return spent ? `The access token's spending limit for ${id} is used up` : null;
  }
  const erc20 = coins.chain.settings.family === 'evm' && asset.contract !== null;
  if (erc20 && unlock?.allErc20TokensLimit?.enabled) return null;
  return `The access token has no spending limit for ${id}, so it is locked for it`;
}

function walletFault({ freeze, coinSpecific }: replies.WalletReply, now: number): string | null {
  const expires = freeze?.expires ?? 0;
  if (expires > now) return `The wallet is frozen until ${new Date(expires).toISOString()}`;
  return coinSpecific?.pendingChainInitialization ? 'The wallet is not initialised on chain' : null;
}

async function gasTankFault(
  { api, coins }: WalletReader,
  { enterprise, multisigType }: replies.WalletReply,
): Promise<string | null> {
  if (!coins.contractWallets || multisigType !== 'onchain' || !enterprise) return null;
  const path = [coins.native, 'enterprise', enterprise, 'feeAddressBalance'];
  const tank = await api.get(path, replies.gasTank).catch((error: unknown) => {
    if (error instanceof Declined) return null;
    throw error;
  });
  if (!tank) return 'The access token may not read the gas tank: give it enterprise_view_all';
  const { feeEstimate = 1n } = await api.get([coins.native, 'tx', 'fee'], replies.feeEstimate);
  if (tank.balance >= feeEstimate) return null;
  const { symbol, decimals } = coins.chain.settings.coin;
  const [held, needed] = [tank.balance, feeEstimate].map((units) => formatUnits(units, decimals));
  return `The gas tank ${tank.address} has ${held} ${symbol}, and one payment takes about ${needed}`;
}
