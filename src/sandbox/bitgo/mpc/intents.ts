import { z } from 'zod';
import { ApiError, addressesOf } from '../model.ts';
import { read } from '../requests.ts';
import { type MpcWallet, type Order, refsOf, type TxRequest } from './model.ts';

const units = z.string().regex(/^\d+$/).transform(BigInt);
const whole = z.int().transform(BigInt);
const recipient = z.strictObject({
  address: z.strictObject({ address: z.string() }),
  amount: z.strictObject({ value: units, symbol: z.string() }),
});
const tokenData = z.object({
  tokenType: z.literal('ERC20'),
  tokenName: z.string(),
  tokenQuantity: units,
});

const intent = z.discriminatedUnion('intentType', [
  z.object({
    intentType: z.literal('payment'),
    recipients: z.tuple([recipient]),
    memo: z.string().optional(),
  }),
  z.object({
    intentType: z.literal('transferToken'),
    recipients: z.tuple([recipient.extend({ tokenData })]),
  }),
  z.object({
    intentType: z.literal('consolidate'),
    receiveAddress: z.string(),
    recipients: z.tuple([recipient]).optional(),
  }),
  z.object({
    intentType: z.literal('consolidateToken'),
    receiveAddress: z.string(),
    recipients: z.tuple([recipient.extend({ tokenData })]),
    consolidateId: z.string(),
    keepAlive: z.literal(false),
  }),
  z.object({
    intentType: z.literal('acceleration'),
    txid: z.string(),
    feeOptions: z.object({ gasLimit: whole, maxFeePerGas: whole, maxPriorityFeePerGas: whole }),
  }),
]);

/** What an intent asks for. `requests` are the wallet's, among which an acceleration names one. */
export function readIntent(
  wallet: MpcWallet,
  given: unknown,
  requests: readonly TxRequest[],
): { order: Order; replaces: TxRequest | null } {
  const parsed = read(intent, given);
  if (parsed.intentType === 'acceleration') {
    const replaces = requests.find(({ transfer }) => transfer?.signed.txid === parsed.txid);
    const nonce = replaces?.built.nonce;
    if (replaces?.transfer?.state !== 'signed' || nonce === undefined) {
      throw new ApiError(400, 'Invalid', 'no such pending transaction');
    }
    return { order: { ...replaces.order, nonce, fees: parsed.feeOptions }, replaces };
  }
  const from = 'receiveAddress' in parsed ? parsed.receiveAddress : wallet.address;
  const [own] = addressesOf(wallet).filter((one) => one === from || one === from.toLowerCase());
  if (!own) throw new ApiError(400, 'InvalidAddress', "the address is not the wallet's");
  if (!parsed.recipients) {
    const sweep = { to: wallet.address, symbol: wallet.chain.local.coin, units: 0n, sweeps: true };
    return { order: { from: own, ...sweep }, replaces: null };
  }
  const [paid] = parsed.recipients;
  const [coin, value] =
    'tokenData' in paid
      ? [paid.tokenData.tokenName, paid.tokenData.tokenQuantity]
      : [paid.amount.symbol, paid.amount.value];
  const [symbol] = Object.entries(refsOf(wallet.chain)).find(([, id]) => id === coin) ?? [];
  if (!symbol) throw new ApiError(400, 'UnsupportedCoinError', 'unsupported coin or token');
  const memo = parsed.intentType === 'payment' ? parsed.memo : undefined;
  const order = { from: own, to: paid.address.address, symbol, units: value, memo };
  return { order, replaces: null };
}
