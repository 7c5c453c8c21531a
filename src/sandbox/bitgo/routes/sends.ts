import type { SendRequest } from '../enterprise.ts';
import { ApiError, isFrozen, type Wallet } from '../model.ts';
import { readFeeChange, readPayment, readSigned } from '../requests.ts';
import { approvalView, transferView } from '../views.ts';
import { type Answer, type Route, type WalletCall, walletRoute } from './route.ts';

const TX = '/:coin/wallet/:walletId/tx';
/** Other EVM chains take an `acceleration` transaction instead. */
const FEE_CHANGE_COINS = /^(h?t)?(eth|celo|rbtc|etc)$/;

/** How a multisig wallet pays. */
export const sendRoutes: Route[] = [
  walletRoute('POST', `${TX}/build`, 'wallet_spend', build),
  walletRoute('POST', `${TX}/send`, 'wallet_spend', (call) => {
    requireType(call.wallet, 'hot');
    requireSpender(call.wallet, 423);
    return send(call, readSigned(call.wallet, call.coin, call.body));
  }),
  walletRoute('POST', `${TX}/initiate`, 'wallet_spend', (call) => {
    requireType(call.wallet, 'custodial');
    requireSpender(call.wallet, 403);
    return send(call, readPayment(call.wallet, call.coin, call.body));
  }),
  walletRoute('POST', `${TX}/changeFee`, 'wallet_spend', async ({ enterprise, wallet, body }) => {
    if (!FEE_CHANGE_COINS.test(wallet.network.coin)) {
      throw new ApiError(400, 'Invalid', 'changing the fee is not supported for this coin');
    }
    requireSpender(wallet, 400);
    const { txid, prices } = readFeeChange(body);
    return [200, { txid: (await enterprise.changeFee(wallet, txid, prices)).txid }];
  }),
];

/** `frozenStatus` is the one that the spec lists for the route. */
export function requireSpender(wallet: Wallet, frozenStatus: number): void {
  if (!wallet.permissions.includes('spend')) {
    throw new ApiError(403, 'Forbidden', 'the user may not spend from this wallet');
  }
  if (isFrozen(wallet)) throw new ApiError(frozenStatus, 'Forbidden', 'wallet is frozen');
}

function requireType(wallet: Wallet, type: Wallet['type']): void {
  if (wallet.type !== type || wallet.multisigType !== 'onchain') {
    throw new ApiError(400, 'Invalid', `this route is for ${type} multisig wallets`);
  }
}

async function build({ enterprise, settings, wallet, coin, body }: WalletCall): Promise<Answer> {
  const { network } = wallet;
  if (!network.contractWallets) throw new ApiError(400, 'Invalid', 'the stand-in builds only EVM');
  const request = readPayment(wallet, coin, body);
  const nextContractSequenceId = await enterprise.build(wallet, request);
  const { gasLimit, maxFeePerGas, maxPriorityFeePerGas } = network.fees();
  const built = {
    coin: network.coin,
    ...(coin !== network.coin && { token: coin }),
    recipients: [{ address: request.to, amount: String(request.units) }],
    nextContractSequenceId,
    isBatch: false,
    gasLimit: Number(gasLimit),
    eip1559: { maxFeePerGas: `${maxFeePerGas}`, maxPriorityFeePerGas: `${maxPriorityFeePerGas}` },
  };
  return [200, settings.tamper(built)];
}

async function send(call: WalletCall, request: SendRequest): Promise<Answer> {
  const { enterprise, token, wallet } = call;
  const { quirks } = enterprise;
  const transfer = await token.spend(request, quirks, () => enterprise.send(wallet, request));
  if (!transfer.approval) {
    const view = transferView(transfer, quirks);
    return [200, { transfer: view, txid: transfer.txid, status: 'signed' }];
  }
  const bare = approvalView(transfer);
  const wrapped = { error: 'triggered a policy', pendingApproval: bare };
  return [202, { bare, wrapped, listed: { pendingApprovals: [bare] } }[quirks.approvalReply]];
}
