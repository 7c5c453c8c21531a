import type { Hex } from 'viem';
import { z } from 'zod';
import type { SendRequest } from './enterprise.ts';
import { ApiError, type Fees, type Wallet } from './model.ts';
import { usesTags } from './views.ts';

const units = z.string().regex(/^\d+$/).transform(BigInt);
const recipients = z.tuple([z.strictObject({ address: z.string(), amount: units })]);
const eip1559 = z.object({ maxFeePerGas: units, maxPriorityFeePerGas: units });

const payment = z.object({
  recipients,
  sequenceId: z.string().optional(),
  memo: z.object({ type: z.enum(['id', 'text']), value: z.string() }).optional(),
});

const signed = z.object({
  sequenceId: z.string().optional(),
  halfSigned: z.object({
    recipients,
    eip1559: eip1559.optional(),
    expireTime: z.int(),
    contractSequenceId: z.int(),
    signature: z.custom<Hex>((value) => /^0x[0-9a-f]{130}$/.test(String(value))),
  }),
});

/** Unlike a half-signed transaction, a fee change takes its prices as numbers. */
const price = z.int().nonnegative().transform(BigInt);
const feeChange = z.union([
  z.object({
    txid: z.string(),
    eip1559: z.object({ maxFeePerGas: price, maxPriorityFeePerGas: price }),
  }),
  z.object({ txid: z.string(), fee: price }),
]);

export const resolution = z.object({ state: z.enum(['approved', 'rejected']) });

export function read<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const parsed = schema.safeParse(body);
  if (!parsed.success) throw new ApiError(400, 'Invalid', z.prettifyError(parsed.error));
  return parsed.data;
}

/** The body of a build, or of a custodial wallet's withdrawal. */
export function readPayment(wallet: Wallet, coin: string, body: unknown): SendRequest {
  const { recipients, sequenceId = null, memo } = read(payment, body);
  const [{ address, amount }] = recipients;
  const [to = '', tag] = address.split('?dt=');
  if (usesTags(wallet) ? memo : tag !== undefined) {
    throw new ApiError(400, 'Invalid', 'this coin takes its memo in another way');
  }
  if (memo?.type === 'id' && !(/^\d+$/.test(memo.value) && BigInt(memo.value) < 2n ** 64n)) {
    throw new ApiError(400, 'Invalid', 'an id memo is a 64-bit number');
  }
  return {
    to: wallet.network.contractWallets ? to.toLowerCase() : to,
    // An id goes on chain as a number, so it loses its leading zeros.
    memo: tag ?? (memo?.type === 'id' ? String(BigInt(memo.value)) : (memo?.value ?? null)),
    ...{ coin, units: amount, sequenceId, halfSigned: null },
  };
}

/** The body of a hot wallet's send. */
export function readSigned(wallet: Wallet, coin: string, body: unknown): SendRequest {
  const { sequenceId = null, halfSigned: given } = read(signed, body);
  const { recipients, eip1559: prices, ...halfSigned } = given;
  const [{ address, amount }] = recipients;
  const fees = { ...wallet.network.fees(), ...prices };
  return {
    to: address.toLowerCase(),
    coin,
    units: amount,
    memo: null,
    sequenceId,
    halfSigned,
    fees,
  };
}

export function readFeeChange(body: unknown): { txid: string; prices: Omit<Fees, 'gasLimit'> } {
  const change = read(feeChange, body);
  const prices =
    'fee' in change
      ? { maxFeePerGas: change.fee, maxPriorityFeePerGas: change.fee }
      : change.eip1559;
  return { txid: change.txid, prices };
}
