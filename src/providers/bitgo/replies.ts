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

const entry = z
  .object({
    address: z.string().default(''),
    /** On Solana, the address that owns the token account at `address`. */
    associatedNativeCoinAddress: z.string().nullish(),
    valueString: signedUnits.default(0n),
    wallet: z.string().nullish(),
    token: z.string().nullish(),
    memo,
    failed: z.boolean().nullish(),
    isChange: z.boolean().nullish(),
    isFee: z.boolean().nullish(),
    isPayGo: z.boolean().nullish(),
  })
  .transform((fields) => ({
    ...fields,
    owner: fields.associatedNativeCoinAddress || fields.address,
  }));

export const transfer = z.object({
  id: z.string(),
  coin: z.string(),
  type: z.string(),
  state,
  txid: z.string().nullish(),
  sequenceId: z.string().nullish(),
  txRequestId: z.string().nullish(),
  pendingApproval: z.string().nullish(),
  confirmations: z.number().nullish(),
  feeString: quantity.nullish(),
  payGoFeeString: quantity.nullish(),
  replaces: z.array(z.string()).nullish(),
  replacedBy: z.array(z.string()).nullish(),
  consolidateId: z.string().nullish(),
  riskIndicators: z.array(state).nullish(),
  date: time,
  createdTime: time.nullish(),
  coinSpecific: z.object({ memo, destinationTag: memo }).nullish(),
  entries: z.array(entry).default([]),
});

/** The spec wraps an approval's transfer, and older documents do not. */
export const approvalTransfer = z.union([
  z.object({ transfer }).transform((body) => body.transfer),
  transfer,
]);

export const transferPage = z.object({
  transfers: z.array(transfer),
  nextBatchPrevId: z.string().nullish(),
});

const recipient = z.object({ address: z.string(), amount: quantity });
const recipients = z.array(recipient).optional().catch(undefined);

export const approval = z.object({
  id: z.string(),
  state,
  coin: z.string().optional(),
  createDate: time,
  info: z.object({
    /** Absent from approvals of other things, such as a change of policy. */
    transactionRequest: z
      .object({
        recipients,
        buildParams: z
          .object({
            sequenceId: z.string().optional().catch(undefined),
            recipients,
            memo,
          })
          .nullish(),
      })
      .nullish(),
  }),
});

export const approvalPage = z.object({
  pendingApprovals: z.array(approval),
  nextBatchPrevId: z.string().nullish(),
});

export const balances = z.object({
  confirmedBalanceString: signedUnits,
  spendableBalanceString: signedUnits,
});

export const wallet = balances.extend({
  coin: z.string(),
  type: state,
  multisigType: state,
  multisigTypeVersion: z.string().nullish(),
  keys: z.array(z.string()).default([]),
  enterprise: z.string().nullish(),
  users: z.array(z.object({ user: z.string(), permissions: z.array(z.string()) })).catch([]),
  freeze: z.object({ expires: time.nullish() }).nullish().catch(null),
  coinSpecific: z
    .object({
      baseAddress: z.string().nullish(),
      rootAddress: z.string().nullish(),
      walletVersion: z.number().nullish(),
      pendingChainInitialization: z.boolean().nullish(),
    })
    .nullish(),
  tokens: z.record(z.string(), balances).optional().catch(undefined),
  /** The SDK reads it, and the spec does not have it. */
  pendingApprovals: z.array(approval).catch([]),
});

/** Only compared, and written as a number even where that rounds it. */
const roughUnits = z.union([
  signedUnits,
  z.number().transform((value) => BigInt(Math.floor(value))),
]);

/** The reply may hold the access token itself, which is not kept. */
export const session = z.object({
  session: z.object({
    user: z.string().nullish(),
    scope: z.array(z.string()).default([]),
    unlock: z
      .object({
        spendingLimits: z
          .record(
            z.string(),
            z.object({
              txValue: roughUnits.default(0n),
              txValueLimit: roughUnits.default(0n),
              maxLimit: z.boolean().nullish(),
            }),
          )
          .default({}),
        allErc20TokensLimit: z.object({ enabled: z.boolean() }).nullish(),
      })
      .nullish(),
  }),
});

/** An address that waits for its chain may not be shown yet. */
const address = z.object({ address: z.string().nullish(), label: z.string().nullish() });

/** With a 202, BitGo has not finished the search, and the reply has no list. */
export const addressPage = z.object({ addresses: z.array(address) });

export const gasTank = z.object({ address: z.string().regex(/^\w{1,100}$/), balance: roughUnits });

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
export type Sent = z.output<typeof sent>;
export type Balances = z.output<typeof balances>;
export type Session = z.output<typeof session>['session'];
