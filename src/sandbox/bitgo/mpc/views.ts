import { sum } from '../../../core/amount.ts';
import { addressesOf, ENTERPRISE_ID, USER_ID } from '../model.ts';
import {
  isHot,
  type MpcTransfer,
  type MpcWallet,
  pathOf,
  refsOf,
  type TxRequest,
} from './model.ts';
import type { TxRequests } from './tx-requests.ts';

const OPENED_AT = new Date().toISOString();
const UNCONFIRMED_HEIGHT = 999_999_999;

/** `version` counts from 1. An earlier one shows the state that the request had then. */
export function requestView(request: TxRequest, version = request.versions.length + 1): object {
  const { wallet, built, order, intent } = request;
  const latest = version > request.versions.length;
  const [amount, fee] = [`${built.order.units}`, `${built.fee}`];
  const unsignedTx = {
    signableHex: Buffer.from(built.signable).toString('hex'),
    serializedTxHex: Buffer.from(built.serialized).toString('hex'),
    derivationPath: pathOf(wallet, built.order.from),
    feeInfo: { fee, feeString: fee },
    parsedTx: {
      inputs: [{ address: order.from, valueString: amount }],
      outputs: [{ address: order.to, valueString: amount }],
      ...{ minerFee: fee, spendAmount: amount },
    },
  };
  const signing = { state: request.transactionState, signatureShares: request.shares };
  const transaction = latest
    ? { ...signing, txHash: request.transfer?.signed.txid }
    : { state: 'pendingSignature', signatureShares: [] };
  return {
    ...{ apiVersion: 'full', txRequestId: request.id, idempotencyKey: request.idempotencyKey },
    ...{ walletId: wallet.id, walletType: typeOf(wallet), version, latest },
    ...{ userId: USER_ID, initiatedBy: USER_ID, updatedBy: USER_ID, intent, intents: [intent] },
    state: request.versions[version - 1] ?? request.state,
    cancelReason: latest ? request.cancelReason : undefined,
    createdDate: new Date(request.createdAt).toISOString(),
    date: new Date(request.updatedAt).toISOString(),
    transactions: [{ ...transaction, unsignedTx }],
  };
}

export function transferView(request: TxRequest, transfer: MpcTransfer): object {
  const { wallet, built, intent } = request;
  const { order } = built;
  const coin = refsOf(wallet.chain)[order.symbol];
  const token = coin === wallet.chain.coin ? undefined : coin;
  const createdTime = new Date(request.createdAt).toISOString();
  return {
    ...{ id: transfer.id, coin, wallet: wallet.id, type: 'send', state: transfer.state },
    ...{ txid: transfer.signed.txid, txRequestId: request.id, sequenceId: intent.sequenceId },
    height: transfer.height ?? UNCONFIRMED_HEIGHT,
    confirmations: transfer.height === null ? 0 : 1,
    valueString: `${-order.units}`,
    feeString: `${request.built.fee}`,
    entries: [
      { address: order.from, wallet: wallet.id, valueString: `${-order.units}`, token },
      { address: order.to, valueString: `${order.units}`, token },
    ],
    ...{ usd: 0, usdRate: 0, tags: [wallet.id], comment: '', coinSpecific: {} },
    history: [{ date: createdTime, action: 'created' }],
    createdTime,
    date: new Date(request.updatedAt).toISOString(),
  };
}

export async function walletView(
  requests: TxRequests,
  wallet: MpcWallet,
  symbol: string,
): Promise<object> {
  const { id, chain, address, keyIds: keys, frozenUntil } = wallet;
  const held = addressesOf(wallet).map((one) => chain.local.balanceOf(one, symbol));
  const balance = `${sum(await Promise.all(held))}`;
  return {
    ...{ id, coin: refsOf(chain)[symbol], type: typeOf(wallet), multisigType: 'tss', keys },
    multisigTypeVersion: isHot(wallet) ? wallet.key.version : undefined,
    ...{ label: `${typeOf(wallet)} ${chain.coin}`, startDate: OPENED_AT, isCold: false },
    ...{ approvalsRequired: 1, allowBackupKeySigning: false, deleted: false },
    ...{ disableTransactionNotifications: false, hasLargeNumberOfAddresses: false },
    ...{ balanceString: balance, confirmedBalanceString: balance },
    spendableBalanceString: `${await requests.spendable(wallet, symbol)}`,
    enterprise: ENTERPRISE_ID,
    users: [{ user: USER_ID, permissions: ['spend', 'view'] }],
    freeze: frozenUntil === null ? {} : { expires: new Date(frozenUntil).toISOString() },
    coinSpecific:
      chain.curve === 'secp256k1'
        ? { baseAddress: address, walletVersion: 3 }
        : { rootAddress: address },
  };
}

/** What a plain payment from the wallet would cost. */
export async function feeView({ chain, address, key }: MpcWallet): Promise<object> {
  const order = { from: address, to: address, symbol: chain.local.coin, units: 1n };
  return { feeEstimate: `${(await chain.build(order, key.publicKey, new Set())).fee}` };
}

export function keyView(wallet: MpcWallet, id: string): object {
  const source = ['user', 'backup', 'bitgo'][wallet.keyIds.indexOf(id)];
  const encryptedPrv = source === 'user' ? wallet.encryptedPrv : undefined;
  const commonKeychain = isHot(wallet) ? wallet.key.commonKeychain : undefined;
  const pub = Buffer.from(wallet.key.publicKey).toString('hex');
  return { id, type: 'tss', source, pub, commonKeychain, encryptedPrv };
}

function typeOf(wallet: MpcWallet): string {
  return isHot(wallet) ? 'hot' : 'custodial';
}
