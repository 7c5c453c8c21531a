import { z } from 'zod';

// The parts of BitGo's replies that Sluice reads. Money is read from the string fields alone,
// since their numeric twins are rounded.

const signedUnits = z
  .string()
  .regex(/^-?\d{1,78}$/)
  .transform(BigInt);
/** Fee fields are written either way. */
const quantity = z.union([signedUnits, z.int().transform(BigInt)]).refine((value) => value >= 0n);
const time = z.string().transform(Date.parse).pipe(z.number());
/** It is shown in reasons and proofs, so it must be a plain word. */
const state = z
  .string()
  .regex(/^[A-Za-z]{1,40}$/)
  .catch('unreadable');
const memo = z
  .union([z.string(), z.int(), z.object({ value: z.string() }).transform(({ value }) => value)])
  .transform(String)
  .optional()
  .catch(undefined);

export const transfer = z.object({
  id: z.string(),
  coin: z.string(),
  type: z.string(),
  state,
  txid: z.string().nullish(),
  sequenceId: z.string().nullish(),
  pendingApproval: z.string().nullish(),
  confirmations: z.number().nullish(),
  feeString: quantity.nullish(),
  payGoFeeString: quantity.nullish(),
  replaces: z.array(z.string()).nullish(),
  replacedBy: z.array(z.string()).nullish(),
  date: time,
  createdTime: time.nullish(),
  coinSpecific: z.object({ memo, destinationTag: memo }).nullish(),
  entries: z
    .array(
      z.object({
        address: z.string().default(''),
        valueString: signedUnits.default(0n),
        wallet: z.string().nullish(),
        token: z.string().nullish(),
        memo,
        failed: z.boolean().nullish(),
        isChange: z.boolean().nullish(),
        isFee: z.boolean().nullish(),
        isPayGo: z.boolean().nullish(),
      }),
    )
    .default([]),
});

export const transferPage = z.object({
  transfers: z.array(transfer),
  nextBatchPrevId: z.string().nullish(),
});

const recipient = z.object({ address: z.string(), amount: quantity });

export const approval = z.object({
  id: z.string(),
  state,
  coin: z.string().optional(),
  createDate: time,
  info: z.object({
    /** Absent from approvals of other things, such as a change of policy. */
    transactionRequest: z
      .object({
        buildParams: z
          .object({
            sequenceId: z.string().optional().catch(undefined),
            recipients: z.array(recipient).optional().catch(undefined),
            memo,
          })
          .nullish(),
      })
      .nullish(),
  }),
});

export const balances = z.object({
  confirmedBalanceString: signedUnits,
  spendableBalanceString: signedUnits,
});

export const wallet = balances.extend({
  coin: z.string(),
  type: state,
  multisigType: state,
  keys: z.array(z.string()).default([]),
  coinSpecific: z
    .object({ baseAddress: z.string().nullish(), rootAddress: z.string().nullish() })
    .nullish(),
  tokens: z.record(z.string(), balances).optional().catch(undefined),
  pendingApprovals: z.array(approval).default([]),
});

export const keychain = z.object({ encryptedPrv: z.string().optional() });

export const feeEstimate = z.object({ feeEstimate: quantity, feePerKb: quantity }).partial();

export const prebuild = z.object({
  coin: z.string(),
  token: z.string().nullish(),
  recipients: z.array(recipient.extend({ data: z.string().nullish() })),
  nextContractSequenceId: z.int().nonnegative(),
  isBatch: z.boolean().nullish(),
  hopTransaction: z.unknown().optional(),
  gasLimit: quantity.refine((gas) => gas > 0n),
  gasPrice: quantity.nullish(),
  eip1559: z.object({ maxFeePerGas: quantity, maxPriorityFeePerGas: quantity }).nullish(),
});

const identified = z.object({ id: z.string() });

/** A transfer, or an approval in any of the forms that BitGo's documents show. */
export const sent = z.union([
  z.object({ transfer: identified }).transform((body) => ({ transferId: body.transfer.id })),
  z
    .union([
      z.object({ pendingApproval: identified }).transform((body) => body.pendingApproval),
      z
        .object({ pendingApprovals: z.tuple([identified]) })
        .transform((body) => body.pendingApprovals[0]),
      identified.extend({ info: z.object({}) }),
    ])
    .transform(({ id }) => ({ approvalId: id })),
]);

export const anything = z.unknown();

export type TransferReply = z.output<typeof transfer>;
export type ApprovalReply = z.output<typeof approval>;
export type WalletReply = z.output<typeof wallet>;
export type Prebuild = z.output<typeof prebuild>;
