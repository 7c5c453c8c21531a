import { hash } from 'node:crypto';
import type { JsonObject } from '../../../core/json.ts';
import type { Payment, Transfer } from '../../../core/payment.ts';
import type { Coins } from '../assets.ts';
import type { TxRequest } from './replies.ts';

/** What BitGo is asked to build. */
export function paymentIntent(coins: Coins, payment: Payment): JsonObject {
  const intent = transferIntent(coins, payment);
  const { source, asset, reference } = payment;
  if (!source) return intent;
  // Of coin, BitGo takes all that it can. It has no way to pay an amount from a receive address.
  const consolidation = {
    intentType: 'consolidate',
    receiveAddress: source.address,
    consolidateId: hash('sha256', reference).slice(0, 32),
  };
  if (asset.contract === null) return consolidation;
  if (intent.intentType !== 'transferToken') return { ...intent, ...consolidation };
  return { ...intent, ...consolidation, intentType: 'consolidateToken', keepAlive: false };
}

function transferIntent(coins: Coins, { asset, units, destination }: Payment): JsonObject {
  const symbol = coins.idOf(asset);
  const recipient = {
    address: { address: destination.address },
    amount: { value: `${units}`, symbol },
  };
  if (asset.contract !== null && coins.chain.settings.family === 'evm') {
    const tokenData = { tokenType: 'ERC20', tokenName: symbol, tokenQuantity: `${units}` };
    return { intentType: 'transferToken', recipients: [{ ...recipient, tokenData }] };
  }
  const { memo } = destination;
  return { intentType: 'payment', recipients: [recipient], ...(memo !== null && { memo }) };
}

/** Null unless the intent pays one recipient. */
export function transferIn(coins: Coins, intent: TxRequest['intent']): Transfer | null {
  const [recipient, ...others] = intent.recipients ?? [];
  const pays = intent.intentType === 'payment' || intent.intentType === 'transferToken';
  if (!pays || !recipient || others.length > 0) return null;
  const { amount, tokenData } = recipient;
  const { address: to, memo } = coins.read(recipient.address.address, intent.memo);
  const contract = coins.contractOf(tokenData?.tokenName ?? amount.symbol);
  return { from: null, to, contract, units: tokenData?.tokenQuantity ?? amount.value, memo };
}
