import { z } from 'zod';
import { parseUnits } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import { type Account, ApiError, type Draft } from './model.ts';
import type { Workspace } from './workspace.ts';

/** In wei. */
export const gwei = z
  .string()
  .transform((text) => parseUnits(text, 9))
  .pipe(z.bigint())
  .optional();

const vault = z.object({ type: z.literal('VAULT_ACCOUNT'), id: z.string() });

const common = {
  assetId: z.string(),
  source: vault,
  externalTxId: z.string().max(255).optional(),
  note: z.string().optional(),
};

const request = z.discriminatedUnion('operation', [
  z.strictObject({
    ...common,
    operation: z.literal('TRANSFER'),
    destination: z.discriminatedUnion('type', [
      vault,
      z.object({
        type: z.literal('ONE_TIME_ADDRESS'),
        oneTimeAddress: z.strictObject({ address: z.string(), tag: z.string().optional() }),
      }),
    ]),
    amount: z.string(),
    treatAsGrossAmount: z.boolean().optional(),
    feeLevel: z.enum(['LOW', 'MEDIUM', 'HIGH']).optional(),
    maxFee: gwei,
    gasPrice: gwei,
    maxTotalFee: z.string().optional(),
    replaceTxByHash: z.string().optional(),
    travelRuleMessage: z.looseObject({ originator: z.json(), beneficiary: z.json() }).optional(),
    travelRuleMessageId: z.string().optional(),
  }),
  z.strictObject({
    ...common,
    operation: z.literal('RAW'),
    extraParameters: z.object({
      rawMessageData: z.object({
        algorithm: z.string().optional(),
        messages: z
          .array(z.object({ content: z.hex().min(2) }))
          .min(1)
          .max(127),
      }),
    }),
  }),
]);

/** Reads the body of a create. A field that the stand-in would not honour is an error. */
export function draftOf(body: unknown, workspace: Workspace): Draft {
  const given = request.parse(body);
  const { status, vault: noVault, asset: noAsset } = workspace.quirks.missingCodes;
  const asset = workspace.assets.get(given.assetId);
  const accountOf = ({ id }: { id: string }): Account => {
    if (!workspace.hasVault(id))
      throw new ApiError(status, noVault, 'The vault account was not found');
    const account = workspace.accountOf(id, given.assetId);
    if (account) return account;
    throw new ApiError(status, noAsset, 'The asset was not found');
  };
  const source = accountOf(given.source);
  invariant(asset, 'a vault has only listed assets');
  const draft = { source, asset, externalTxId: given.externalTxId, note: given.note };
  if (given.operation === 'RAW') {
    return { ...draft, terms: {}, ...given.extraParameters.rawMessageData };
  }

  const units = parseUnits(given.amount, asset.decimals);
  if (units === undefined) throw new ApiError(400, 0, 'The amount is not valid');
  const peer = given.destination;
  const destination = peer.type === 'VAULT_ACCOUNT' ? accountOf(peer) : undefined;
  const { address: to, tag: memo } =
    peer.type === 'VAULT_ACCOUNT'
      ? { address: accountOf(peer).wallet.address }
      : peer.oneTimeAddress;
  const gross = given.treatAsGrossAmount && !asset.contract ? units : undefined;
  const { gasPrice, maxFee: maxGasPrice, replaceTxByHash: replaces } = given;
  if (replaces !== undefined && !source.network.broadcaster.pipelined) {
    throw new ApiError(400, 0, 'Only an EVM transaction can be replaced');
  }
  const payment = { to, memo, units, symbol: asset.symbol };
  const travelRule = given.travelRuleMessage ?? given.travelRuleMessageId;
  return {
    ...draft,
    destination,
    payment,
    gross,
    travelRule,
    terms: { gasPrice, maxGasPrice, replaces },
  };
}
