import { z } from 'zod';
import { parseUnits } from '../../core/amount.ts';
import { ApiError, type Draft } from './state.ts';
import type { Workspace } from './workspace.ts';

/** In wei. */
export const gwei = z
  .string()
  .transform((text) => parseUnits(text, 9))
  .pipe(z.bigint())
  .optional();

const common = {
  assetId: z.string(),
  source: z.object({ type: z.literal('VAULT_ACCOUNT'), id: z.string() }),
  externalTxId: z.string().max(255).optional(),
  note: z.string().optional(),
};

const request = z.discriminatedUnion('operation', [
  z.strictObject({
    ...common,
    operation: z.literal('TRANSFER'),
    destination: z.object({
      type: z.literal('ONE_TIME_ADDRESS'),
      oneTimeAddress: z.strictObject({ address: z.string(), tag: z.string().optional() }),
    }),
    amount: z.string(),
    treatAsGrossAmount: z.literal(false).optional(),
    feeLevel: z.enum(['LOW', 'MEDIUM', 'HIGH']).optional(),
    maxFee: gwei,
    gasPrice: gwei,
    maxTotalFee: z.string().optional(),
    replaceTxByHash: z.string().optional(),
  }),
  z.strictObject({
    ...common,
    operation: z.literal('RAW'),
    extraParameters: z.object({
      rawMessageData: z.object({
        messages: z
          .array(z.object({ content: z.hex().min(2) }))
          .min(1)
          .max(127),
      }),
    }),
  }),
]);

/** Reads the body of a create. A field that the stand-in would not honour is an error. */
export function draftOf(body: unknown, { vaults, assets }: Workspace): Draft {
  const given = request.parse(body);
  const [source, asset] = [vaults.get(given.source.id), assets.get(given.assetId)];
  if (!source) throw new ApiError(404, 1004, 'The vault account was not found');
  if (asset?.network !== source.network) throw new ApiError(404, 1006, 'The asset was not found');
  const draft = { source, asset, externalTxId: given.externalTxId };
  if (given.operation === 'RAW') {
    return { ...draft, terms: {}, messages: given.extraParameters.rawMessageData.messages };
  }

  const units = parseUnits(given.amount, asset.decimals);
  if (units === undefined) throw new ApiError(400, 0, 'The amount is not valid');
  const { address: to, tag: memo } = given.destination.oneTimeAddress;
  const { gasPrice, maxFee: maxGasPrice, replaceTxByHash: replaces } = given;
  if (replaces !== undefined && !source.network.rail.pipelined) {
    throw new ApiError(400, 0, 'Only an EVM transaction can be replaced');
  }
  const payment = { to, memo, units, symbol: asset.symbol };
  return { ...draft, payment, terms: { gasPrice, maxGasPrice, replaces } };
}
